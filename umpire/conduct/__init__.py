"""Each commander's record, and the warnings and drops that follow from it (W6)."""
