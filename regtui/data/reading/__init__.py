"""What tables and logs share: from a file to text, to a grid of cells, to numbers."""
