"""One encoder pass over a sentence, and small heads over its verbs' vectors."""
