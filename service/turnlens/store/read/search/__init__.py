"""Search: reading a query, listing candidates in order, and checking them against their text."""
