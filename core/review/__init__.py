"""Looking back on a match: each player's chance to win, and the turns that cost the most."""
