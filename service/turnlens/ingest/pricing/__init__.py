"""Gather the prices that apply: the person's own, and the lists that are installed or fetched."""
