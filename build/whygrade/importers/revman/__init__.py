"""RevMan 5 reviews and CSV exports, and RevMan Web's data packages, read as one kind of analysis."""
