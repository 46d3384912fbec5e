/** Runs Pyodide off the main thread. The first message starts it, and each one after that is a request. */

import { Downloads } from "./downloads.js";
import { startPyodide } from "./runtime.js";
import { Snapshot } from "./snapshot.js";

const BOOT = `
import sys
sys.path.append("/site.zip")
from roundshot_index import INDEX, PARTS
from roundshot_parts import start
reply = start(PARTS, INDEX)
reply
`;
const PART_WANTED = /^roundshot_parts\.PartWanted: (\w+)$/;
const QUIET_MS = 400;

/** @type {import("./runtime.js").Pyodide} */
let pyodide;
/** @type {(request: string) => string} */
let reply;
/** @type {Downloads} */
let downloads;
/** Whether the page is waiting on a download. */
let awaited = true;
let lastAsked = 0;

/**
 * @param {string} news
 * @param {string | number} text
 */
const tell = (news, text = "") => postMessage({ news, text });

/** @param {unknown} error */
const lastLine = (error) => (error instanceof Error ? error.message : String(error)).trim().split("\n").pop() ?? "";

/**
 * Each file is asked for once the one before has come, so that Python starts on that while the next has the line.
 * @param {import("./downloads.js").Launch} launch
 */
async function gather(launch) {
  tell("progress");
  downloads = new Downloads(launch, (share) => awaited && tell("progress", share));
  const scripts = downloads.runPyodideScripts();
  const snapshot = new Snapshot(launch.root);
  const kept = launch.quick ? await snapshot.load() : undefined;
  if (kept) {
    const stdlib = Promise.resolve(new Uint8Array());
    const wasm = Promise.resolve({ bytes: kept.wasm, module: WebAssembly.compile(kept.wasm) });
    await scripts;
    return { snapshot, memory: kept.memory, wasm, stdlib, parts: [] };
  }
  const [library, names] = [launch.quick ? "start" : "stdlib", ["site", "core", ...launch.wanted]];
  downloads.expect(["wasm", library, ...names]);
  let lineIsFree = () => {};
  const wasm = downloads.wasm(() => lineIsFree());
  const turn = new Promise((resolve, reject) => {
    lineIsFree = () => resolve(undefined);
    wasm.catch(reject);
  });
  const stdlib = turn.then(() => downloads.get(library));
  const parts = names.map((name) => ({ name, bytes: stdlib.then(() => downloads.get(name)) }));
  await scripts;
  return { snapshot, memory: undefined, wasm, stdlib, parts: [{ name: "start", bytes: stdlib }, ...parts] };
}

/**
 * The page allows a download and a calculation different times, so it is told which it is waiting on.
 * @template Content
 * @param {Promise<Content>} download
 */
async function waitFor(download) {
  awaited = true;
  tell("progress");
  const content = await download.finally(() => {
    awaited = false;
  });
  tell("arrived");
  return content;
}

// A message waits while the page is being laid out, so a worker with a head start is given its parts as its name.
const gathering = self.name
  ? gather({ root: new URL("../../", location.href).href, wanted: JSON.parse(self.name), quick: true })
  : undefined;
// One failed download fails all that wait on it, and `boot` reports it once.
self.onunhandledrejection = (event) => event.preventDefault();

/** @param {import("./downloads.js").Launch} launch */
async function boot(launch) {
  const { snapshot, memory, wasm, stdlib, parts } = await (gathering ?? gather(launch));
  const forSnapshot = !memory && snapshot.possible;
  const module = wasm.then((each) => each.module);
  const starting = startPyodide(module, stdlib, { ...launch, memory, forSnapshot });
  await waitFor(stdlib);
  await Promise.allSettled([starting]);
  const arrived = await waitFor(Promise.all(parts.map(({ bytes }) => bytes)));
  try {
    pyodide = await starting;
    for (const [at, { name }] of parts.entries()) pyodide.FS.writeFile(`/${name}.zip`, arrived[at]);
    reply = pyodide.runPython(memory ? "from roundshot_parts import wake; wake(); reply" : BOOT);
  } catch (error) {
    if (!launch.quick) throw error;
    if (memory) await snapshot.discard();
    return tell("start-plainly");
  }
  // For the browser's console, and the benchmark.
  Object.assign(self, { pyodide, runPython: (/** @type {string} */ code) => withParts(() => pyodide.runPython(code)) });
  tell("ready", memory ? "snapshot" : launch.quick ? "fresh" : "plain");
  // Without a snapshot the next start is only slower, so a failure here is not the player's concern.
  if (forSnapshot) takeSnapshot(snapshot, (await wasm).bytes).catch(console.warn);
}

/**
 * Runs some Python, and runs it again each time that it turns out to need another part.
 * @param {() => string} run
 * @param {(part: string) => Promise<import("./downloads.js").Bytes>} get
 * @returns {Promise<string>}
 */
async function withParts(run, get = (part) => downloads.get(part)) {
  try {
    return run();
  } catch (error) {
    const [, part] = lastLine(error).match(PART_WANTED) ?? [];
    if (!part) throw error;
    pyodide.FS.writeFile(`/${part}.zip`, await get(part));
    return withParts(run, get);
  }
}

/**
 * Import the other games in the gaps between requests, so that the snapshot is ready for any page.
 * @param {Snapshot} snapshot
 * @param {import("./downloads.js").Bytes} wasm
 */
async function takeSnapshot(snapshot, wasm) {
  lastAsked = Date.now();
  do {
    do await new Promise((resolve) => setTimeout(resolve, Math.max(0, lastAsked + QUIET_MS - Date.now())));
    while (Date.now() - lastAsked < QUIET_MS);
  } while (JSON.parse(await withParts(() => reply('{"job": "import-next"}'))).more);
  await snapshot.save({ wasm, memory: pyodide.makeMemorySnapshot() });
}

/** @param {string} request */
async function answer(request) {
  let failure = "crashed";
  /** @param {string} part */
  const get = (part) =>
    waitFor(downloads.get(part)).catch((error) => {
      failure = "no-part";
      throw error;
    });
  try {
    tell("reply", await withParts(() => reply(request), get));
  } catch (error) {
    console.error(error);
    tell(failure, lastLine(error));
  }
  lastAsked = Date.now();
}

self.onmessage = ({ data }) => {
  if (typeof data === "string") answer(data);
  else boot(data).catch((error) => tell("failed", lastLine(error)));
};
