"""One textbook definition a file. Start reading at `polynomial.py` or `ridge.py`."""
