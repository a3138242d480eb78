"""The local network around a match: finding games, addresses, what went wrong, and handing out the program."""
