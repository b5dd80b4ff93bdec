"""Connections, dialects, migrating, the models and SQL helpers."""
