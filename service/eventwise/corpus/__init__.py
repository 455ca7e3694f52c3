"""Labelled text: one reader for each source format, all yielding `Example`."""
