"""Save, replace and delete sessions, and keep owners and prices right."""
