"""Reading a map drawn in Tiled. `hex_map` is the way in."""
