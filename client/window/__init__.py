"""The arcade window and everything else that depends on the operating system."""
