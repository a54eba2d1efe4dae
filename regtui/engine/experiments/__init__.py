"""Made-up data whose truth is known, and the experiments that are run on it."""
