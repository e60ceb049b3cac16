"""Benchmarks and the fault script. docs/speed.md and docs/faults.md give the methods."""
