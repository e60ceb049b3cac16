"""The campaigns and the people that the benchmarks measure."""
