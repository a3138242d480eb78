"""The rules of the game and its bots: pure functions over immutable state. Private to the program."""
