"""SQL: the log, what is derived from it, and the queries on both."""
