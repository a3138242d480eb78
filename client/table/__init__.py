"""All that one seat can do and know. Draws nothing."""
