"""The arrows, phase lines and notes that a side draws on its own map, and no one else sees."""
