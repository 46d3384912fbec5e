"""Modules that run only in the browser, where each stands at the top level under its own name."""
