"""Independent implementations, written from the specifications, for tests and benchmarks to compare with."""
