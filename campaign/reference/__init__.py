"""The players' guide and the force-ratio calculator."""
