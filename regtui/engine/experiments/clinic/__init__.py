"""The clinic: trained models with unnamed faults, the signs that tell them apart, and cures."""
