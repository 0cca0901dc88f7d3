"""How fast Concede is, as ratios from one run: `uv run python -m benchmarks`."""
