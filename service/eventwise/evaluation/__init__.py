"""Scores a model on labelled text, through the same path that serves it."""
