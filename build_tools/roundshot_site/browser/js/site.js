/** Where this site is, and the little that it keeps in the browser. */

const thisScript = /** @type {HTMLScriptElement} */ (document.currentScript);
export const siteRoot = new URL("../../", thisScript.src);
export const isPortable = siteRoot.protocol === "file:";

/**
 * Two sites on one host share storage, so each key names its site. A USB stick's path changes, so it has no name.
 * @param {string} name
 */
const keyFor = (name) => `roundshot:${isPortable ? "portable" : siteRoot.pathname}:${name}`;

/**
 * @param {"localStorage" | "sessionStorage"} store
 * @param {string} name
 * @returns {string} empty if there is nothing, or if the browser forbids storage
 */
export function recall(store, name) {
  try {
    return window[store].getItem(keyFor(name)) ?? "";
  } catch {
    return "";
  }
}

/**
 * @param {"localStorage" | "sessionStorage"} store
 * @param {string} name
 * @param {string} text
 * @returns {boolean} whether it was kept
 */
export function remember(store, name, text) {
  try {
    if (text) window[store].setItem(keyFor(name), text);
    else window[store].removeItem(keyFor(name));
    return true;
  } catch {
    return false;
  }
}

/** True if the player has asked the browser to save data, and has not agreed to this site's download. */
export function isSavingData() {
  const { connection } = /** @type {{connection?: {saveData?: boolean}}} */ (navigator);
  return Boolean(connection?.saveData) && !recall("localStorage", "download-agreed");
}

/** @param {() => void} job */
export function whenIdle(job) {
  if (typeof requestIdleCallback === "function") requestIdleCallback(job, { timeout: 200 });
  else setTimeout(job, 50);
}
