"""Setting a match up."""
