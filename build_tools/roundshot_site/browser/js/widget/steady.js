/** Keeps whatever the player last touched where it is on the screen, while things above it grow and shrink. */

import { hit } from "../dom.js";
import { ARRIVED } from "../navigation/moving.js";

/** @type {Element | null} */
let lastTouched = null;

for (const type of ["pointerdown", "keydown"]) {
  addEventListener(
    type,
    (event) => {
      // What is inside a part is replaced with each answer.
      lastTouched = hit(event, "roundshot-odds [data-part]") ?? hit(event, "roundshot-odds *, roundshot-battle button");
    },
    true,
  );
}
addEventListener(ARRIVED, () => {
  lastTouched = null;
});

/** @param {() => void} change */
export function steadily(change) {
  const before = lastTouched?.getBoundingClientRect();
  change();
  if (!before?.height || before.bottom < 0 || before.top > innerHeight) return;
  const after = lastTouched?.getBoundingClientRect();
  if (after?.height && Math.abs(after.top - before.top) >= 1) scrollBy(0, after.top - before.top);
}
