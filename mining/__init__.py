"""Text to evidence and opinions, and evidence to features. No database."""
