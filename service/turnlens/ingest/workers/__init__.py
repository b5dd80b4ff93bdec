"""The work on one session that needs no database, and the processes that do it."""
