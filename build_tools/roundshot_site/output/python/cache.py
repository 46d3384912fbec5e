"""The user's cache, which keeps the runtime and compiled bundles between builds."""

import os
from pathlib import Path
from uuid import uuid4

from platformdirs import user_cache_path

from roundshot_site.errors import BuildError


def cache_folder() -> Path:
    return Path(os.environ.get("ROUNDSHOT_CACHE") or user_cache_path("roundshot"))


def keep(path: Path, content: bytes) -> None:
    """Write a file whole or not at all, as another build may be reading it."""
    partial = path.with_name(f"{uuid4().hex}.part")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        partial.write_bytes(content)
        partial.replace(path)
    except OSError as error:
        raise BuildError(
            f"Cannot write to the cache at {path.parent}: {error.strerror}. Set ROUNDSHOT_CACHE to a folder with room."
        ) from error
