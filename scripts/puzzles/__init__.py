"""Finds the puzzles in assets/puzzles."""
