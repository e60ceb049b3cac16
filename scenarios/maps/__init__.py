"""The map editor's page, and the drawing of a half-made scenario."""
