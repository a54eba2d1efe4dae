"""Where logs come from: files, pipes and folders, which may all still be growing."""
