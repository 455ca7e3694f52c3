"""Corpus jobs: streams of documents in, shards of results out, on one core or many machines."""
