"""What a club adds to a site, and what it takes from the built-in reference."""
