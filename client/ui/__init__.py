"""Controls, focus, text fields and the stack of screens. Needs no window."""
