"""A user's table: its columns, and what a model can use of them."""
