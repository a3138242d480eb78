"""The signed, hash-chained log of a match, checked alike by players, spectators and replays."""
