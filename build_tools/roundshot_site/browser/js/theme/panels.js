/** Material's menu and search each show while a hidden checkbox is ticked. This makes Back close them. */

import { hit } from "../dom.js";
import { closePanel, panelOpened } from "../navigation/moving.js";
import { runLongMenu } from "./long-menu.js";

/**
 * @param {string} id the checkbox's
 * @param {(open: boolean) => void} [changed]
 * @returns {() => void} opens the panel
 */
export function runPanel(id, changed) {
  const toggle = document.getElementById(id);
  if (!(toggle instanceof HTMLInputElement)) return () => {};
  /** @param {boolean} open */
  const show = (open) => {
    toggle.checked = open;
    changed?.(open);
  };
  const open = () => {
    panelOpened(() => show(false));
    show(true);
  };
  // The theme hears of no change, or it would lock the page's scrolling and later put back a place that is out of date.
  // Nor may it make one: it shuts both a moment after each move, when the player may have opened one again.
  toggle.addEventListener("click", (event) => event.preventDefault());
  document.addEventListener("click", (event) => {
    if (!hit(event, `label[for="${id}"]`) || hit(event, "a")) return;
    event.preventDefault();
    if (toggle.checked) closePanel();
    else open();
  });
  document.addEventListener("keydown", ({ key }) => key === "Escape" && toggle.checked && closePanel());
  // A quick player may have opened it before this script arrived.
  if (toggle.checked) open();
  return () => toggle.checked || open();
}

export const runMenu = () => runLongMenu(runPanel("__drawer"));
