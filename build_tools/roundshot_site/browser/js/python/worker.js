/** Runs Pyodide off the main thread. The first message starts it, and each one after that is a request. */

import { fetchRuntime } from "./downloads.js";
import { Snapshot } from "./snapshot.js";

const BUNDLE = "/roundshot.zip";
const BOOT = `
import sys
sys.path.append("${BUNDLE}")
from roundshot.browser import start
from roundshot_index import INDEX
reply = start(INDEX)
`;
// A snapshot freezes the generator's state.
const WAKE = "import random; random.seed()";
// Pyodide insists on a list of packages, though this site loads none.
const NO_PACKAGES = { info: { abi_version: "2025_0" }, packages: {} };
const QUIET_MS = 400;

/** @type {(request: string) => string} */
let reply;
let lastAsked = 0;

/**
 * @param {string} news
 * @param {string} text
 */
const tell = (news, text = "") => postMessage({ news, text });

/** @param {unknown} error */
const lastLine = (error) => (error instanceof Error ? error.message : String(error)).trim().split("\n").pop() ?? "";

/** @param {import("./downloads.js").Launch} launch */
async function gather(launch) {
  tell("progress");
  const snapshot = new Snapshot(launch.root, launch.build);
  const kept = launch.useSnapshot ? await snapshot.load() : undefined;
  return { snapshot, memory: kept?.memory, ...(await fetchRuntime(launch, kept, tell)) };
}

// A message waits while the page is being laid out, so a worker with a head start is given its files as its name.
const gathering = self.name
  ? gather({ root: new URL("../../", location.href).href, build: JSON.parse(self.name), useSnapshot: true })
  : undefined;
gathering?.catch(() => {});

/** @param {import("./downloads.js").Launch} launch */
async function boot(launch) {
  const { snapshot, memory, indexURL, stdLibURL, files } = await (gathering ?? gather(launch));
  tell("arrived");
  try {
    const pyodide = await Reflect.get(
      self,
      "loadPyodide",
    )({
      indexURL,
      stdLibURL,
      packageBaseUrl: indexURL,
      lockFileContents: NO_PACKAGES,
      // Both of these are private to Pyodide, whose version is pinned.
      _loadSnapshot: memory,
      _makeSnapshot: !memory && snapshot.possible,
    });
    pyodide.FS.writeFile(BUNDLE, files.calculators);
    pyodide.runPython(memory ? WAKE : BOOT);
    reply = pyodide.globals.get("reply");
    // For the browser's console, and the benchmark.
    Reflect.set(self, "pyodide", pyodide);
    tell("ready", memory ? "snapshot" : "fresh");
    // Without a snapshot the next start is only slower, so a failure here is not the player's concern.
    if (!memory && snapshot.possible) takeSnapshot(pyodide, snapshot, files).catch(console.warn);
  } catch (error) {
    if (!memory) throw error;
    await snapshot.discard();
    tell("bad-snapshot");
  }
}

/**
 * Import the other games in the gaps between requests, so that the snapshot is ready for any page.
 * @param {{makeMemorySnapshot: () => Uint8Array<ArrayBuffer>}} pyodide
 * @param {Snapshot} snapshot
 * @param {Omit<import("./snapshot.js").Kept, "memory">} files
 */
async function takeSnapshot(pyodide, snapshot, files) {
  lastAsked = Date.now();
  do {
    do await new Promise((resolve) => setTimeout(resolve, Math.max(0, lastAsked + QUIET_MS - Date.now())));
    while (Date.now() - lastAsked < QUIET_MS);
  } while (JSON.parse(reply('{"job": "import-next"}')).more);
  await snapshot.save({ ...files, memory: pyodide.makeMemorySnapshot() });
}

self.onmessage = ({ data }) => {
  if (typeof data !== "string") {
    boot(data).catch((error) => tell("failed", lastLine(error)));
    return;
  }
  try {
    tell("reply", reply(data));
  } catch (error) {
    console.error(error);
    tell("crashed", lastLine(error));
  }
  lastAsked = Date.now();
};
