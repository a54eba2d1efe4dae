"""Lesson files: their schema, their expressions, and the mistakes that they can hold."""
