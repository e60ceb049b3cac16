"""The map under the counters: terrain, rivers, roads, names and each side's ground."""
