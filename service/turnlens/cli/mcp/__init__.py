"""The MCP server, through which an agent asks about the store."""
