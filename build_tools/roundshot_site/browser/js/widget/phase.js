/** The attacks that the player has added to this phase, in each edition, and the link that passes a total on. */

import { addressed, prefixed } from "./address.js";
import { readKept, writeKept } from "./memory.js";

/** @typedef {import("./entries.js").Texts} Texts */
/**
 * `models` is the size that the player typed for the total that it is in.
 * @typedef {import("./widget.js").Shot & {calculator?: string, models?: string}} Attack
 */

export class Phase {
  /** @type {Attack[] | undefined} Those of a link, or of a browser that will store nothing. */
  #unkept;

  /**
   * @param {string} edition empty for someone's link, which leaves the player's own phase alone
   * @param {Attack[]} [attacks]
   */
  constructor(edition, attacks = undefined) {
    this.edition = edition;
    this.#unkept = attacks;
  }

  /** @returns {Attack[]} */
  get attacks() {
    return this.#unkept ?? readKept(`phase:${this.edition}`) ?? [];
  }

  set attacks(attacks) {
    const kept = this.edition && writeKept(`phase:${this.edition}`, attacks.length ? attacks : undefined);
    this.#unkept = kept ? undefined : attacks;
  }

  get isKept() {
    return !this.#unkept;
  }
}

/** @returns {{phase: Phase, rules: Texts} | undefined} the total that the address holds */
export function linkedPhase() {
  const query = new URLSearchParams(location.search);
  const models = query.get("models") ?? undefined;
  const attacks = query.getAll("attack").map((text) => {
    const [calculator, ...fields] = text.split("?");
    return { calculator, inputs: Object.fromEntries(new URLSearchParams(fields.join("?"))), models };
  });
  return attacks.length && !query.has("calc")
    ? { phase: new Phase("", attacks), rules: addressed("rule.") }
    : undefined;
}

/**
 * @param {{attacks: [calculator: string, inputs: Texts][], rules: Texts}} total
 * @param {string} models
 */
export function linkToPhase({ attacks, rules }, models) {
  const link = new URL(location.pathname, location.href);
  const each = attacks.map(([calculator, inputs]) => ["attack", `${calculator}?${new URLSearchParams(inputs)}`]);
  link.search = new URLSearchParams([...each, ["models", models], ...prefixed("rule.", rules)]).toString();
  return link.href;
}
