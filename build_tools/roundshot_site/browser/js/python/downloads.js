/** Gets the runtime's files to Pyodide: from the site, from a snapshot, or out of a portable copy's payload. */

/**
 * @typedef {object} Launch
 * @property {string} root
 * @property {Record<string, string>} build the address of each file
 * @property {Record<string, string>} [parts] the files themselves, in a portable copy
 * @property {boolean} useSnapshot false after a start that failed
 */

const WASM = "pyodide.asm.wasm";
const AS_WASM = { headers: { "Content-Type": "application/wasm" } };
const PROGRESS_EVERY_MS = 1000;

/** @param {string} packed */
function unpack(packed) {
  const text = atob(packed);
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip")));
}

/**
 * @param {URL} url
 * @param {RequestCache} cache
 */
async function fetchOrFail(url, cache) {
  const name = url.pathname.split("/").pop();
  const response = await fetch(url, { cache }).catch(() => {
    throw new Error(`${name} did not arrive. Check your signal`);
  });
  if (!response.ok) throw new Error(`the server answered ${response.status} for ${name}`);
  return response;
}

/**
 * A slow download must not be taken for a hang, so it reports as it goes.
 * @param {Response} response
 * @param {() => void} onProgress
 */
async function bytesOf(response, onProgress) {
  const reader = response.body?.getReader();
  const chunks = [];
  let told = 0;
  for (let next = await reader?.read(); next?.value; next = await reader?.read()) {
    chunks.push(next.value);
    if (Date.now() - told < PROGRESS_EVERY_MS) continue;
    told = Date.now();
    onProgress();
  }
  const bytes = new Uint8Array(chunks.reduce((sum, chunk) => sum + chunk.length, 0));
  let end = 0;
  for (const chunk of chunks) {
    bytes.set(chunk, end);
    end += chunk.length;
  }
  return bytes;
}

/**
 * @param {Launch} launch
 * @param {string} indexURL
 * @param {(news: "progress" | "arrived") => void} tell
 */
async function fetchFiles({ root, build, parts, useSnapshot }, indexURL, tell) {
  // After a failure, the browser's own cache may hold the bad copy.
  const cache = useSnapshot ? "default" : "reload";
  /** @param {string} name */
  const get = async (name) =>
    parts ? unpack(parts[name]) : fetchOrFail(new URL(build[name] ?? indexURL + name, root), cache);
  const arriving = get(WASM);
  const [module, [wasm, stdlib, calculators]] = await Promise.all([
    // With the wrong type, a browser refuses to compile as it downloads, and Pyodide would then wait for ever.
    arriving.then((response) => WebAssembly.compileStreaming(new Response(response.clone().body, AS_WASM))),
    Promise.all(
      [arriving, get("stdlib"), get("calculators")].map(async (each) => bytesOf(await each, () => tell("progress"))),
    ).finally(() => tell("arrived")),
  ]);
  return { module, wasm, stdlib, calculators };
}

/**
 * Pyodide links each of its exports at every start. Over half are C++ names, there only for compiled packages.
 * @param {WebAssembly.Instance} instance
 * @returns {WebAssembly.Instance}
 */
function withoutCppExports({ exports }) {
  const needed = Object.keys(exports).filter((name) => !name.startsWith("_Z"));
  return { exports: Object.fromEntries(needed.map((name) => [name, exports[name]])) };
}

/**
 * Gather every file, and make `fetch` hand them to Pyodide.
 * @param {Launch} launch
 * @param {import("./snapshot.js").Kept | undefined} kept
 * @param {(news: "progress" | "arrived") => void} tell
 */
export async function fetchRuntime(launch, kept, tell) {
  const indexURL = new URL(launch.build.pyodide ?? "./", launch.root).href;
  // A snapshot's code has compiled before, so Pyodide may set itself up while it compiles again.
  const { module, wasm, stdlib, calculators } = kept
    ? { ...kept, module: WebAssembly.compile(kept.wasm) }
    : await fetchFiles(launch, indexURL, tell);
  const stdLibURL = `${indexURL}stdlib`;
  // From here on, Pyodide's own fetches never reach the network.
  self.fetch = async (url) => new Response(String(url) === stdLibURL ? stdlib : null);
  WebAssembly.instantiateStreaming = async (_, imports) => ({
    module: await module,
    instance: withoutCppExports(await WebAssembly.instantiate(await module, imports)),
  });
  return { indexURL, stdLibURL, files: { wasm, stdlib, calculators } };
}
