"""The pages and the JSON API. Neither has rules of its own."""
