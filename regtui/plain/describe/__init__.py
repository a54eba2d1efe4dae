"""Scenes in words. Nothing here knows a tab: each sentence is computed from a view."""
