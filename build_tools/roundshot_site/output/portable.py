"""A copy that opens from `file://`, where a page may load classic scripts and nothing else."""

import json
from base64 import b64encode
from collections.abc import Mapping
from pathlib import Path

from roundshot_site.output.zips import packed


def python_payload(worker: str, parts: Mapping[str, bytes]) -> str:
    texts = {name: b64encode(packed(content)).decode() for name, content in parts.items()}
    return f"self.roundshotPayload = {json.dumps({'worker': worker, 'packed': texts})};\n"


def search_loader(worker: str) -> str:
    return f"self.roundshotSearchWorker = {json.dumps(worker)};\n"


def embed_search_index(site: Path) -> None:
    index = site / "search" / "search_index.json"
    index.with_suffix(".js").write_text(f"var __index = {index.read_text(encoding='utf-8')};\n", encoding="utf-8")
    index.unlink()
