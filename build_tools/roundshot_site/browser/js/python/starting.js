/** What a player sees while Python is on its way. */

import { make } from "../dom.js";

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
