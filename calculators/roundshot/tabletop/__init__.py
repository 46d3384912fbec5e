"""The table itself: geometry, scatter and diagrams."""
