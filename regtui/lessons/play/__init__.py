"""Playing a lesson: a step on the engine, its card, and saved progress."""
