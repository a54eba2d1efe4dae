"""One textbook definition a file. Start reading at `ridge.py`, then `polynomial.py`."""
