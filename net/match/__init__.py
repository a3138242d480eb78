"""One peer's part in a running match."""
