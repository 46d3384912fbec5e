/** Starts Pyodide on files that are already on their way. Everything that leans on its internals is here. */

/** @typedef {import("./downloads.js").Bytes} Bytes */
/**
 * @typedef {object} Pyodide
 * @property {{writeFile: (path: string, content: Bytes) => void}} FS
 * @property {(code: string) => any} runPython
 * @property {() => Bytes} makeMemorySnapshot
 */

// Pyodide insists on a list of packages, though this site loads none.
const NO_PACKAGES = { info: { abi_version: "2025_0" }, packages: {} };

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
 * It also compiles a small module round each of WebGL's 274 functions, which nothing here can call.
 * @param {WebAssembly.Imports} imports
 * @returns {WebAssembly.Imports}
 */
function withoutWebGL(imports) {
  const unlinked = new WebAssembly.Global({ value: "i32", mutable: true });
  const addresses = new Proxy(imports["GOT.func"], {
    get: (linked, name) => (String(name).startsWith("emscripten_gl") ? unlinked : Reflect.get(linked, name)),
  });
  return { ...imports, "GOT.func": addresses };
}

/**
 * @param {Promise<WebAssembly.Module>} module
 * @param {Promise<Bytes>} stdlib
 * @param {{root: string, quick: boolean, memory?: Bytes, forSnapshot: boolean}} how
 * @returns {Promise<Pyodide>}
 */
export function startPyodide(module, stdlib, { root, quick, memory, forSnapshot }) {
  return new Promise((resolve, reject) => {
    // Pyodide only logs either failure, and then waits for ever.
    stdlib.catch(reject);
    WebAssembly.instantiateStreaming = async (_, imports = {}) => {
      const instance = module.then((code) => WebAssembly.instantiate(code, quick ? withoutWebGL(imports) : imports));
      instance.catch(reject);
      return { module: await module, instance: quick ? withoutCppExports(await instance) : await instance };
    };
    // Its own fetches never reach the network.
    const indexURL = new URL("pyodide/", root).href;
    const stdLibURL = `${indexURL}stdlib`;
    const { fetch } = self;
    self.fetch = async (url, options) =>
      String(url).startsWith(indexURL)
        ? new Response(String(url) === stdLibURL ? await stdlib : null)
        : fetch(url, options);
    Reflect.get(
      self,
      "loadPyodide",
    )({
      indexURL,
      stdLibURL,
      packageBaseUrl: indexURL,
      lockFileContents: NO_PACKAGES,
      // Both of these are private to Pyodide, whose version is pinned.
      _loadSnapshot: memory,
      _makeSnapshot: forSnapshot,
    }).then(resolve, reject);
  });
}
