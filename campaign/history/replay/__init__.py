"""The campaign step by step on the map, and its animation."""
