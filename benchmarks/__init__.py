"""A regular package, or the `benchmarks` that pysbd installs would hide it from the tests."""
