"""The map: hexes or areas, the board that they make, and the lie of the land."""
