"""The resolver in which each piece of equipment rolls a die."""
