"""A match as the player handles it: the drafted turn, previews and playback. Draws nothing."""
