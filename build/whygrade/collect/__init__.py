"""Gathering evidence and context from outside services and files, for an editor to decide on."""
