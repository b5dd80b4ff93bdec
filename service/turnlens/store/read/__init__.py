"""Queries: lookups, lists, sums and search."""
