"""A session as rows, packs and search terms. Workers load this, so it imports no database code."""
