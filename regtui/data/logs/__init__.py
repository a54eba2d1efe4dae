"""A user's training log: its curves, and what their names mean."""
