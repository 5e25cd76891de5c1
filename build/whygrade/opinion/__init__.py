"""Talks to a language model, and asks it for a blind second opinion."""
