"""A player's and a club's own units."""
