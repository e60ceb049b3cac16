"""Plants that stand on the map and build pieces (IN)."""
