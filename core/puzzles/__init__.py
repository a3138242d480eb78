"""Puzzles: one ship, one planet to land on, and a par that a search has proved."""
