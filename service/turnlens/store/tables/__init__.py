"""Tables that both readers and writers use: graph rows, message bodies, the search index and events."""
