"""The speed benchmark. docs/benchmarks.md gives the method."""
