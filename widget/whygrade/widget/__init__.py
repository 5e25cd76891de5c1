"""The badge, the panel's scripts and the Pyodide runtime that recomputes a grade in the browser."""
