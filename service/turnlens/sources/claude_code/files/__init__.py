"""Find a session's files, and read their lines."""
