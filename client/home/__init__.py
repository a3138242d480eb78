"""The first screen and its lists."""
