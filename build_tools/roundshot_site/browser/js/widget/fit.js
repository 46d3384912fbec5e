/** Holds a widget to one phone screen when a house rule, a warning or another figure adds a line. */

import { one } from "../dom.js";

// What a phone shows, once its browser's bars are taken off.
const SCREEN = 700;
const SHORTEST_TABLE = 120;
// The diagram, and what a tap puts away: dice, a pinned answer, and the offer to adopt a link's readings.
const NOT_COUNTED = '[data-part="diagram"], .rs-rolled, [data-part="pinned"], div.rs-played-by';

/**
 * The chart moves into the fold, or a table scrolls. Both stand below the fields, so nothing moves under a finger.
 * @param {HTMLElement} root
 */
export function keepToOneScreen(root) {
  const [chart, table] = [one(root, ".rs-chart"), one(root, '[data-part="table"]')];
  const [results, inFold] = root.querySelectorAll(".rs-results");
  const chartIsShown = chart.parentElement === results;
  let chartHeight = 0;

  const observer = new ResizeObserver(() => {
    if (root.querySelector("details[open]") || !results.clientHeight) return;
    let over = root.offsetHeight - SCREEN;
    for (const each of root.querySelectorAll(NOT_COUNTED)) over -= each.getBoundingClientRect().height;
    const rows = table.firstElementChild;
    if (rows) table.style.setProperty("--rs-room", `${Math.max(SHORTEST_TABLE, rows.clientHeight - over - 1)}px`);
    else if (chartIsShown) {
      if (chart.parentElement === results) chartHeight = chart.offsetHeight;
      else over += chartHeight;
      // Named outcomes have their figures nowhere else.
      const home = over > 0 && !chart.querySelector(".rs-outcomes") ? inFold : results;
      if (chart.parentElement !== home) home.insertBefore(chart, home.querySelector('[data-part="opens"]'));
    }
  });
  const growing = '.rs-answer, form, [data-part="notices"], [data-part="figures"], .rs-fold';
  for (const each of root.querySelectorAll(growing)) observer.observe(each);
}
