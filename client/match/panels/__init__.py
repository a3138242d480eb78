"""Draws the panels round the board."""
