"""Hand-ins, and the marks that they earn."""
