"""Users' files: reading them, preparing them for a model, and auditing them."""
