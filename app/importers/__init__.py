"""Reading character files into drafts, and writing the roster as CSV."""
