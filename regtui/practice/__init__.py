"""The code exercises, and their checker."""
