"""Hand sessions to the workers, store what they make, and say what happened."""
