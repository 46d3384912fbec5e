/** While Python is on its way: what a player sees, and what waits for it. */

import { make } from "../dom.js";
import { isSavingData } from "../site.js";

const LONGEST_WAIT_MS = 20_000;
// The rest of the bar is the time that Python takes to start, once its files are here.
const DOWNLOADED = 0.85;
let value = 0;

/** @param {string} text */
export const startingNotice = (text = "Starting the calculator…") =>
  make("label", { className: "rs-starting" }, text, make("progress", { value }));

/** @param {number} share of the download */
export function showProgress(share) {
  value = share * DOWNLOADED;
  for (const bar of document.querySelectorAll(".rs-starting progress")) Object.assign(bar, { value });
}

/** Sent on the window, once the answers are on screen, whenever Python has nothing left to do or has failed. */
export const ANSWERED = "roundshot-answered";

// A run of taps has ended once there is a gap this long.
const LULL_MS = 700;
let lastBusy = 0;
for (const type of [ANSWERED, "roundshot-used"]) {
  addEventListener(type, () => {
    lastBusy = performance.now();
  });
}

/** Background work awaits this between steps, so that it never takes the processor from a tap. */
export async function lull() {
  while (lastBusy && performance.now() < lastBusy + LULL_MS) await new Promise((go) => setTimeout(go, LULL_MS / 4));
}

/** @param {() => void} job something that would take the line or the processor from the first answer */
export function afterFirstAnswer(job) {
  new Promise((go) => {
    const calculators = "roundshot-odds, roundshot-roll, roundshot-dice, roundshot-battle";
    if (isSavingData() || !document.querySelector(calculators)) go(undefined);
    addEventListener(ANSWERED, go, { once: true });
    setTimeout(go, LONGEST_WAIT_MS);
  }).then(job);
}
