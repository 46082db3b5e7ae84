"""The experiments of the two papers that leadr is built on. docs/papers.md has the results."""
