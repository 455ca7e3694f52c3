"""From raw text to parsed sentences, and the grammar that is read off them."""
