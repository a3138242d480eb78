"""Fits the estimate of each player's chance to win, on games between bots."""
