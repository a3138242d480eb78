"""Where a ship can get to, how soon and for how much fuel."""
