"""Forecasts, worked out in another process."""
