"""Lessons and free exploration as typed commands and whole lines, for a screen reader."""
