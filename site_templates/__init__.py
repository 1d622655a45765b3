"""The journal's theme and page templates."""
