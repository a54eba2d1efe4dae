"""A model at every setting of its knob at once, fast. Tests hold each equal to its model."""
