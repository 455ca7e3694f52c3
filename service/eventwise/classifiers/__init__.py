"""Models: they find a sentence's events and pairs, and give each label a probability."""
