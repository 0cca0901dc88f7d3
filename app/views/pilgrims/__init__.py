"""What the Pilgrim's Passages ruleset shows."""
