"""The two papers' classifiers, served from plain arrays, with reasons that people can read."""
