"""What scripts/run.py does once it has a supported Python. Standard library only."""
