"""Labelling a user's own text: a project file, a page for labellers, agreement and export."""
