"""The experiments of the two papers, run on our data or on a user's."""
