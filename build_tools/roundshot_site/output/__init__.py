"""The files that a site ships beside its pages."""
