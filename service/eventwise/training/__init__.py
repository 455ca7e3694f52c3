"""Makes model folders. Serving imports nothing from here."""
