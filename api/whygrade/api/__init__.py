"""The read-only service, and its static export."""
