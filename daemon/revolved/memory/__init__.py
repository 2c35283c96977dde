"""The memory tier: our own record of it, and the Memory MCP server that it is sent to."""
