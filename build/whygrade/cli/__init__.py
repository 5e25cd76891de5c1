"""The `whygrade` command: one module a command, imported only when it runs."""
