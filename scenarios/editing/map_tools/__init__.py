"""The operations of the map editor."""
