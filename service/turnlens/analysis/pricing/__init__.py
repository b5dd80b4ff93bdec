"""What each call cost, and how large its model's context window was."""
