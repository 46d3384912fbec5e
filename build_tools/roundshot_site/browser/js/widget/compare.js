/** Plots one result as a field changes, or tries every target. */

import { download, make, one } from "../dom.js";
import { Aside } from "./aside.js";

/**
 * @param {HTMLElement} section
 * @param {string} id
 * @param {() => object | undefined} situation the widget's inputs, if they have an answer
 */
export function comparisonIn(section, id, situation) {
  const across = /** @type {HTMLSelectElement} */ (one(section, "[data-across]"));
  const plot = /** @type {HTMLSelectElement} */ (one(section, "[data-plot]"));
  const save = one(section, '[data-do="csv"]');
  let csv = "";
  let chosen = "";
  let plotted = "";

  function request() {
    const now = across.value ? situation() : undefined;
    return now && { ...now, job: "compare", across: across.value, result: chosen };
  }

  /** @param {{csv?: string, results?: Record<string, string>, result?: string}} reply */
  function showControls({ csv: text = "", results = {}, result }) {
    csv = text;
    save.hidden = !csv;
    // Or the menu would shut under a thumb at each slice.
    if (plotted === JSON.stringify([results, result])) return;
    plotted = JSON.stringify([results, result]);
    const options = Object.entries(results).map(([value, label]) => make("option", { value }, label));
    plot.replaceChildren(...options);
    plot.value = result ?? "";
    plot.parentElement?.toggleAttribute("hidden", options.length < 2);
  }

  const comparison = new Aside(one(section, ".rs-comparison"), request, showControls);
  section.addEventListener("change", ({ target }) => {
    if (target === plot) chosen = plot.value;
    comparison.refresh();
  });
  save.addEventListener("click", () => comparison.box.ariaBusy || download(`${id}-targets.csv`, "text/csv", csv));
  return comparison;
}
