"""What is worth doing: which planets to go for, and where a card does the most."""
