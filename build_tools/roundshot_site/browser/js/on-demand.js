/** Fetches the script for an element that few pages hold, when such a page is first shown. */

import { button, make } from "./dom.js";
import { ARRIVED } from "./navigation/moving.js";
import { loadScript } from "./site.js";

/** @type {Set<string>} */
const asked = new Set();

function fetchScripts() {
  /** @type {Record<string, string>} The build lists each one's address, by its element's tag. */
  const paths = Reflect.get(globalThis, "roundshotOnDemand");
  for (const [tag, path] of Object.entries(paths)) {
    if (asked.has(tag) || !document.querySelector(tag)) continue;
    asked.add(tag);
    loadScript(path).catch(() => {
      asked.delete(tag);
      const retry = button("Retry", () => location.reload());
      const problem = make("p", { className: "rs-error", role: "alert" }, "Part of this page did not load. ", retry);
      document.querySelector(tag)?.before(problem);
    });
  }
}

export function loadOnDemand() {
  // Once the script that they build on has run to its end.
  queueMicrotask(fetchScripts);
  addEventListener(ARRIVED, fetchScripts);
}
