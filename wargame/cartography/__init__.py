"""Draws a position as SVG or PNG. `maps` is the way in."""
