/** The offer to keep the screen awake. It holds on every page of this visit, as a rule is never more than a tap away. */

import { make } from "../dom.js";
import { recall, remember } from "../site.js";

let wanted = Boolean(recall("localStorage", "stay-awake"));
/** @type {Promise<WakeLockSentinel | undefined> | undefined} */
let held;
/** @type {(refused: boolean) => void} */
let report = () => {};

function follow() {
  held?.then((lock) => lock?.release());
  held = undefined;
  if (!wanted || document.hidden) return;
  report(false);
  held = navigator.wakeLock?.request("screen").catch(() => void report(true));
}

// The browser lets go whenever the page is out of sight.
document.addEventListener("visibilitychange", follow);

/** @returns {HTMLElement | ""} nothing where the browser cannot do it */
export function awakeSwitch() {
  if (!navigator.wakeLock) return "";
  const box = make("input", { type: "checkbox", checked: wanted });
  const problem = make("small", { className: "rs-error", role: "status" });
  report = (refused) => problem.replaceChildren(refused ? "The browser refused. It may be saving the battery." : "");
  box.onchange = () => {
    wanted = box.checked;
    remember("localStorage", "stay-awake", wanted ? "yes" : "");
    report(false);
    follow();
  };
  follow();
  return make("label", { className: "rs-control rs-ticked" }, box, make("span", {}, "Keep the screen awake"), problem);
}
