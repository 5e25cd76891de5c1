"""A stateless MCP server: one JSON-RPC message in, one out."""
