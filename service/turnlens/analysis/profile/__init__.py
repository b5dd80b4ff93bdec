"""Give every token, and so every dollar, one subject: a file, a command, an MCP server, an instruction file and so on.

`pieces` cuts messages up by subject, `sizes` measures the pieces, `carrying` prices each message, and `subject_costs`
adds the pieces up by subject and time. docs/attribution.md explains the method.
"""
