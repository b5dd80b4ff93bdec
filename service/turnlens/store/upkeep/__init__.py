"""Backups, pruning, and removing the traces of deleted text."""
