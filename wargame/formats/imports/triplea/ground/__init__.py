"""The map: its shapes, its links and its terrain."""
