"""Print lines, tables and figures."""
