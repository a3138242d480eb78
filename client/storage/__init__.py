"""The player's own files: settings, progress, kept hands and the error log."""
