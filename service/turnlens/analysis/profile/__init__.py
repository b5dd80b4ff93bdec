"""What each piece of a context took and cost."""
