"""The turn file, and the record that a campaign keeps of each turn."""
