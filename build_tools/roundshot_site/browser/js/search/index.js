/** Files every rule under its words, and under neighbouring words run together, so spaces never matter. */

import { asText, paragraphsIn } from "./html.js";
import { soundOf, stem } from "./spelling.js";
import { runTogether, wordsIn } from "./words.js";

/**
 * @typedef {object} Entry A section of a page, as search.py leaves it.
 * @property {string} location
 * @property {string} title
 * @property {string} text
 * @property {string} [page]
 * @property {string[]} [tags]
 * @property {string[]} [also]
 * @property {string[]} [questions]
 * @property {string} [calculator] the id of its first
 * @property {"rule" | "summary" | "guide"} [kind]
 * @property {string[]} [games]
 * @property {string[]} [editions]
 * @property {number} [boost] from a page's front matter
 */
/** @typedef {"title" | "alias" | "question" | "page" | "game" | "text" | "example"} Kind */
/** @typedef {{ entry: Entry, lines: Line[] }} Rule */
/** @typedef {{ rule: Rule, kind: Kind, text: string, words: import("./words.js").Word[] }} Line */
/** @typedef {{ line: Line, from: number, to: number, fit: number }} Place The words `from` up to `to` of a line. */

export const LONGEST_RUN = 8;
const WIDER_FIT = 0.5;
const EXAMPLE = "Worked example";

/** @param {Line} line */
export const isName = (line) => line.kind === "title" || line.kind === "alias";

/** @param {Line} line */
export const isSetting = (line) => line.kind === "page" || line.kind === "game";

export class RuleIndex {
  /** @type {Map<string, Place[]>} */
  places = new Map();
  /** @type {Map<string, string>} Each word as it is spelt, with its term. */
  spellings = new Map();
  /** @type {Set<string>} The terms of single words, as against words run together. */
  wholeWords = new Set();
  /** @type {Map<string, string>} Each name of several words, run together, with its term. */
  names = new Map();
  /** @type {Map<string, string[]> | undefined} */
  #sounds;

  /** @param {Entry[]} entries */
  constructor(entries) {
    this.size = entries.length;
    this.byLocation = new Map(entries.map((entry) => [entry.location, entry]));
    for (const entry of entries) {
      /** @type {Rule} */
      const rule = { entry, lines: [] };
      const page = this.pageAt(entry.location.split("#")[0]);
      // A game's other names, such as "30k", are on the front page of its folder.
      const game = this.pageAt(`${entry.location.split("/")[0]}/`);
      this.addLine(rule, "title", asText(entry.title));
      for (const name of entry.also ?? []) this.addLine(rule, "alias", asText(name));
      for (const question of entry.questions ?? []) this.addLine(rule, "question", asText(question));
      for (const name of [entry.page ?? "", ...(page?.also ?? [])]) this.addLine(rule, "page", asText(name));
      for (const name of [...(entry.tags ?? []), ...(game?.also ?? [])]) this.addLine(rule, "game", asText(name));
      paragraphsIn(entry.text).forEach((paragraph, at, all) => {
        // An example's Orcs and distances are not what its rule is about.
        if (paragraph !== EXAMPLE) this.addLine(rule, all[at - 1] === EXAMPLE ? "example" : "text", paragraph);
      });
    }
  }

  /** @param {string} address from the site's root. Some hosts take the ".html" off. */
  pageAt(address) {
    return [address, `${address}index.html`, `${address}.html`].map((each) => this.byLocation.get(each)).find(Boolean);
  }

  /**
   * @param {Rule} rule
   * @param {Kind} kind
   * @param {string} text
   */
  addLine(rule, kind, text) {
    const words = wordsIn(text);
    const line = { rule, kind, text, words };
    rule.lines.push(line);
    const longest = isName(line) ? LONGEST_RUN : 2;
    words.forEach((word, from) => {
      this.spellings.set(word.spelt, word.term);
      this.wholeWords.add(word.term);
      this.file(word.term, { line, from, to: from + 1, fit: 1 });
      for (const term of word.wider) this.file(term, { line, from, to: from + 1, fit: WIDER_FIT });
      for (let to = from + 2; to <= Math.min(from + longest, words.length); to++) {
        // Figures never join: "1" and "2" are not "12".
        if (word.exact || words[to - 1].exact) break;
        this.file(stem(runTogether(words.slice(from, to))), { line, from, to, fit: 1 });
      }
    });
    if (isName(line) && words.length > 1) this.names.set(runTogether(words), stem(runTogether(words)));
  }

  /**
   * @param {string} term
   * @param {Place} place
   */
  file(term, place) {
    const places = this.places.get(term);
    if (places) places.push(place);
    else this.places.set(term, [place]);
  }

  /**
   * The terms of the words and names that sound like this one.
   * @param {string} spelt
   */
  soundingLike(spelt) {
    if (!this.#sounds) {
      this.#sounds = new Map();
      for (const [word, term] of [...this.spellings, ...this.names]) {
        const sound = soundOf(word);
        this.#sounds.set(sound, [...(this.#sounds.get(sound) ?? []), term]);
      }
    }
    return this.#sounds.get(soundOf(spelt)) ?? [];
  }

  /**
   * How well these terms tell one rule from another.
   * @param {string[]} terms
   */
  rarity(terms) {
    const rules = new Set(terms.flatMap((term) => this.places.get(term) ?? []).map((place) => place.line.rule));
    return Math.sqrt(Math.log(2 + this.size / (rules.size + 4)));
  }
}
