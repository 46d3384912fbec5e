/**
 * Keeps a copy of Python's memory after a first start, with the runtime, so that later starts can skip
 * straight to it. It is one private file, because reading that is far quicker than reading from a cache.
 */

/** @typedef {import("./downloads.js").Bytes} Bytes */
/** @typedef {{memory: Bytes, wasm: Bytes}} Kept */

// The file is a checksum, the length of each part, and then the parts: the build's key, the memory and the runtime.
const PARTS = 3;
const HEADER = 4 * (1 + PARTS);

/** @param {number} length */
const padded = (length) => Math.ceil(length / 4) * 4;

/**
 * Guards against damage, not tampering, and so can be much quicker than SHA-256.
 * @param {Int32Array} words
 */
function checksum(words) {
  let sum = words.length;
  for (let at = 1; at < words.length; at++) {
    sum = Math.imul(sum ^ words[at], 0x9e3779b1);
    sum ^= sum >>> 15;
  }
  return sum;
}

export class Snapshot {
  /** @param {string} root */
  constructor(root) {
    this.name = `roundshot-snapshot-${encodeURIComponent(new URL(root).pathname)}`;
    // Memory is of use only with the very files that it was made from. This script lists them, and its name is its hash.
    this.key = location.pathname;
    this.possible = root.startsWith("http") && Boolean(navigator.storage?.getDirectory);
  }

  /**
   * Before Safari 16.4, a file's `getSize`, `truncate` and `close` gave promises, so each is awaited.
   * @template Outcome
   * @param {boolean} create
   * @param {(file: FileSystemSyncAccessHandle) => Promise<Outcome>} use
   */
  async #withFile(create, use) {
    const folder = await navigator.storage.getDirectory();
    const file = await (await folder.getFileHandle(this.name, { create })).createSyncAccessHandle();
    try {
      return await use(file);
    } finally {
      await file.close();
    }
  }

  /** @returns {Promise<Kept | undefined>} what was kept, if it is there, whole, and of this build */
  async load() {
    try {
      if (!this.possible) return undefined;
      const words = await this.#withFile(false, async (file) => {
        const content = new Int32Array((await file.getSize()) >> 2);
        file.read(content, { at: 0 });
        return content;
      });
      // Damaged memory might run and give wrong numbers, so it is checked before use.
      if (words[0] !== checksum(words)) return undefined;
      let end = HEADER;
      const [key, memory, wasm] = Array.from(words.subarray(1, 1 + PARTS), (length) => {
        const part = new Uint8Array(words.buffer, end, length);
        end += padded(length);
        return part;
      });
      return new TextDecoder().decode(key) === this.key ? { memory, wasm } : undefined;
    } catch {
      return undefined;
    }
  }

  /** @param {Kept} kept */
  async save({ memory, wasm }) {
    const parts = [new TextEncoder().encode(this.key), memory, wasm];
    const size = parts.reduce((sum, part) => sum + padded(part.length), HEADER);
    // The offline copy matters more, so it must be left room. Safari 16 cannot say how much there is.
    const { quota = Infinity, usage = 0 } = (await navigator.storage.estimate?.()) ?? {};
    if (quota - usage < 2 * size) return;
    const words = new Int32Array(size / 4);
    let end = HEADER;
    parts.forEach((part, at) => {
      words[1 + at] = part.length;
      new Uint8Array(words.buffer).set(part, end);
      end += padded(part.length);
    });
    words[0] = checksum(words);
    await this.#withFile(true, async (file) => {
      await file.truncate(0);
      file.write(words, { at: 0 });
    });
  }

  async discard() {
    await (await navigator.storage.getDirectory()).removeEntry(this.name).catch(() => {});
  }
}
