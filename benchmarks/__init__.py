"""Benchmarks. docs/benchmarks.md gives their methods and commands."""
