"""The command line and the window. Private to the program."""
