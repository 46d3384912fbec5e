"""The MkDocs plugin, and everything in Python that knows MkDocs or Material."""
