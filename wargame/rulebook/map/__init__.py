"""The map: hexes, the board that they make, and the lie of the land."""
