"""A whole campaign as one JSON file: out, and in again."""
