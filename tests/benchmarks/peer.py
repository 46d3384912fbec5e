"""The site to beat: stock Pyodide of our version, importing icepool from source in a worker."""

import shutil
from pathlib import Path

import icepool
from cases import RACED

from roundshot_site.output.python import runtime
from roundshot_site.output.zips import zipped

_PAGE = """<!doctype html><meta charset="utf-8"><title>Peer</title><p id="blunderbuss-volley" data-state="working"></p>
<script>
new Worker("worker.js").onmessage = ({ data }) => {
  const answer = document.querySelector("p");
  answer.textContent = data;
  answer.dataset.state = "live";
};
</script>"""
# Unpacking an archive is quicker than the micropip install that icepool's own apps use.
_WORKER = """
importScripts("pyodide/pyodide.js");
const archive = fetch("icepool.zip").then((response) => response.arrayBuffer());
loadPyodide({ indexURL: "pyodide/" }).then(async (pyodide) => {
  self.runPython = pyodide.runPython;
  pyodide.unpackArchive(await archive, "zip");
  postMessage(pyodide.runPython(`import peer_calculators; str(peer_calculators.blunderbuss_volley(**%s))`));
});"""


def build_peer(folder):
    shutil.copytree(runtime.fetch(), folder / "pyodide")
    package = Path(icepool.__file__).parent
    sources = {path.relative_to(package.parent).as_posix(): path.read_bytes() for path in package.rglob("*.py")}
    sources |= {path.name: path.read_bytes() for path in Path(__file__).parent.glob("peer_*.py")}
    (folder / "icepool.zip").write_bytes(zipped(sources))
    (folder / "index.html").write_text(_PAGE)
    (folder / "worker.js").write_text(_WORKER % RACED["blunderbuss-volley"][0])
    return folder
