"""The MkDocs plugin, and everything in Python that knows MkDocs or Material."""

import logging

from roundshot_site.errors import log

log.parent = logging.getLogger("mkdocs.plugins")
