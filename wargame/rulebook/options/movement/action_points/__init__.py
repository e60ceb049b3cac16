"""Action points: moves of several hexes."""
