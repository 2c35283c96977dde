"""revolved as an MCP server. An agent may read and queue through it; only a person approves."""
