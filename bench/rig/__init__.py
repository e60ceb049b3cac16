"""Real servers on loopback, for the benchmarks, the fault script and the tests."""
