"""The rules that every ruleset shares: seats, characters, conflicts, Turns, concessions and the vote."""
