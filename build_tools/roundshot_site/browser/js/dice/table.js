/** Rolls on a page's dice tables. The build has listed where each score lands, and how to write each chance. */

import { hit, make, one } from "../dom.js";

/**
 * @typedef {object} TableOdds
 * @property {[number, number][]} dice each one's sides, and what a pip is worth
 * @property {number} bonus
 * @property {[number, number][]} ways each score, and how many ways it can fall
 * @property {[number, string][]} modifiers
 * @property {number} least the lowest score that any modifier gives
 * @property {number[]} rows the row for each score from that one up
 * @property {Record<number, [string, string]>} chances so many ways as a fraction, and in words
 * @property {string} allowed
 */

/** @param {Element} cell */
const wordsIn = (cell) =>
  [...cell.childNodes].map((each) => (each.nodeName === "BR" ? " " : each.textContent)).join("");

class DiceTable {
  /** @param {HTMLElement} box */
  constructor(box) {
    /** @type {TableOdds} */
    this.odds = JSON.parse(one(box, "[data-odds]").dataset.odds ?? "");
    this.input = /** @type {HTMLInputElement} */ (one(box, ".rs-stepper input"));
    this.output = one(box, ".rs-table-roll output");
    const [heading, ...rows] = /** @type {HTMLTableElement} */ (one(box, "table")).rows;
    this.heading = heading;
    this.rows = rows;
  }

  /** Which of the modifiers is typed, or -1. */
  get #chosen() {
    const typed = this.input.value.replace(/\s/g, "").replace(/[−–—]/, "-");
    return /^([+-]?\d+)?$/.test(typed) ? this.odds.modifiers.findIndex(([each]) => each === Number(typed)) : -1;
  }

  /** @param {number} by */
  step(by) {
    const { modifiers } = this.odds;
    const from = this.#chosen < 0 ? modifiers.findIndex(([each]) => !each) : this.#chosen;
    this.input.value = (modifiers[from + by] ?? modifiers[from])[1];
    this.follow();
  }

  /** @returns {[number, string] | undefined} the modifier, if there is a good one */
  follow() {
    const { modifiers, ways, rows, least, chances, allowed } = this.odds;
    const modifier = modifiers[this.#chosen];
    this.input.ariaInvalid = modifier ? null : "true";
    this.output.replaceChildren(...(modifier ? [] : [make("span", { className: "rs-error" }, allowed)]));
    for (const row of this.rows) row.ariaCurrent = null;
    if (!modifier) return undefined;
    const landing = this.rows.map(() => 0);
    for (const [score, weight] of ways) landing[rows[score + modifier[0] - least]] += weight;
    for (const [at, row] of this.rows.entries()) {
      const cell = one(row, ".rs-chance");
      if (cell.dataset.exact) [cell.dataset.exact, cell.textContent] = chances[landing[at]];
    }
    one(this.heading, ".rs-chance").textContent = modifier[0] ? `With ${modifier[1]}` : "Chance";
    return modifier;
  }

  roll() {
    const modifier = this.follow();
    if (!modifier) return this.input.focus();
    const { dice, bonus, rows, least } = this.odds;
    const faces = dice.map(([sides]) => 1 + Math.floor(Math.random() * sides));
    const score = faces.reduce((sum, face, at) => sum + face * dice[at][1], bonus + modifier[0]);
    const row = this.rows[rows[score - least]];
    row.ariaCurrent = "true";
    const results = [...row.cells].slice(1, -1).map((cell, at, all) => {
      return (all.length > 1 ? `${wordsIn(this.heading.cells[at + 1])}: ` : "") + wordsIn(cell);
    });
    const total = `${score}${modifier[0] ? ` (with ${modifier[1]})` : ""}:`.replace("-", "−");
    this.output.append(
      ...faces.map((face) => make("span", { className: "rs-die" }, String(face))),
      make("span", { className: "rs-outcome" }, make("b", {}, total), ` ${results.join(" · ")}`),
    );
  }
}

/**
 * @param {Event} event
 * @param {string} control
 */
function tableOf(event, control) {
  const box = hit(event, `.rs-table-roll ${control}`)?.closest(".rs-dice-table");
  return box instanceof HTMLElement ? new DiceTable(box) : undefined;
}

export function watchDiceTables() {
  addEventListener("click", (event) => {
    tableOf(event, "[data-roll]")?.roll();
    tableOf(event, "[data-by]")?.step(Number(hit(event, "[data-by]")?.dataset.by));
  });
  addEventListener("input", (event) => tableOf(event, "input")?.follow());
  addEventListener("keydown", (event) => {
    const by = { ArrowUp: 1, ArrowDown: -1, Enter: 0 }[event.key];
    const table = by === undefined ? undefined : tableOf(event, "input");
    if (!table) return;
    event.preventDefault();
    if (by) table.step(by);
    else table.roll();
  });
  // A quick player may have typed a modifier before this script arrived.
  for (const box of document.querySelectorAll(".rs-dice-table")) {
    if (box instanceof HTMLElement) new DiceTable(box).follow();
  }
}
