"""Reading a campaign's past. Each function runs on a reader thread, and filters for the seat first."""
