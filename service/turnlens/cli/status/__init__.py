"""The status line. It runs after every message, so it loads little and never opens the store."""
