"""The part of Discord posting that runs beside play: what is said, and its delivery."""
