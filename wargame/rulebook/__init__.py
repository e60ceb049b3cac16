"""The rules, over immutable values: no clock, no I/O and no global random state."""
