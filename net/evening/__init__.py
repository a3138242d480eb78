"""One ranking for the room: who played what, the exchange of results, and the next tables."""
