"""What a player may do, and what follows from it."""
