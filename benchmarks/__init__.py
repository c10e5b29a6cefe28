"""Paravent beside its peers, in one run: `python -m benchmarks [NAME]`.

Each module whose name does not start with `_` is a benchmark. Its `run()` yields a
`_measure.Comparison` for each thing measured.
"""
