"""How a build speaks to the site's author. It needs no MkDocs, so the quick commands can use it too."""

import logging

# The host shows these messages among its own. A warning fails a strict build.
log = logging.getLogger("roundshot")


class BuildError(Exception):
    """A mistake that the site's author can put right. The message names the file and the fix."""
