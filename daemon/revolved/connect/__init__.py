"""Puts the MCP server, the skills and the notice into each agent's settings, and takes them out."""
