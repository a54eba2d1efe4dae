"""One textbook definition a file. Start reading at `neighbours.py` or `ridge.py`."""
