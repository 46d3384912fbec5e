/** Files every rule under its words, and finds neighbouring words run together too, so spaces never matter. */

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
/** @typedef {{ entry: Entry, lines: Line[], number: number }} Rule */
/** @typedef {{ rule: Rule, kind: Kind, text: string, words: import("./words.js").Word[] }} Line */
/** @typedef {{ line: Line, from: number, to: number, fit: number }} Place The words `from` up to `to` of a line. */
/**
 * @typedef {object} Uses For each rule that has a term: its number, where its places start, and their rough worth.
 * @property {Place[]} places
 * @property {number[]} rules
 * @property {number[]} starts with one more, for the end of the last
 * @property {number[]} worths
 */

/** What a word is worth in each kind of line. */
export const WORTH = { title: 1, alias: 0.85, game: 0.7, question: 0.6, page: 0.55, text: 0.45, example: 0.25 };
const REPEAT = 0.02;
export const LONGEST_RUN = 8;
const WIDER_FIT = 0.5;
const EXAMPLE = "Worked example";

/** @param {Line} line */
export const isName = (line) => line.kind === "title" || line.kind === "alias";

/** @param {Line} line */
export const isSetting = (line) => line.kind === "page" || line.kind === "game";

/** @param {Place[]} places in the order of their rules */
function usesIn(places) {
  /** @type {Uses} */
  const uses = { places, rules: [], starts: [], worths: [] };
  const { rules, starts, worths } = uses;
  places.forEach(({ line, from, to, fit }, at) => {
    // The more of a name it is, the likelier that the name is meant.
    const worth = fit * WORTH[line.kind] * (isName(line) ? 1 + (to - from) / line.words.length : 1);
    const last = rules.length - 1;
    if (last >= 0 && rules[last] === line.rule.number) {
      worths[last] = Math.max(worths[last], worth) + REPEAT / (at - starts[last]);
      return;
    }
    rules.push(line.rule.number);
    starts.push(at);
    worths.push(worth);
  });
  starts.push(places.length);
  return uses;
}

export class RuleIndex {
  /** @type {Rule[]} */
  rules = [];
  /** @type {Map<string, Place[]>} Of single words, and of the words of a name run together. */
  #places = new Map();
  /** @type {Map<string, string>} Each word as it is spelt, with its term. */
  spellings = new Map();
  /** @type {Set<string>} The terms of single words, as against words run together. */
  wholeWords = new Set();
  /** @type {Map<string, string>} Each name of several words, run together, with its term. */
  names = new Map();
  /** @type {Map<string, string[]> | undefined} */
  #sounds;
  /** @type {Map<string, [spelt: string, term: string][]>} The spellings and the names, each by its first letter. */
  #byLetter = new Map();
  /** @type {Map<string, Uses>[]} Of each term as one word, and then as one or two. */
  #uses = [new Map(), new Map()];

  /** @param {Entry[]} entries */
  constructor(entries) {
    this.size = entries.length;
    this.byLocation = new Map(entries.map((entry) => [entry.location, entry]));
    for (const entry of entries) {
      /** @type {Rule} */
      const rule = { entry, lines: [], number: this.rules.length };
      this.rules.push(rule);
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
    // Now, or the first key would wait for it.
    for (const term of this.wholeWords) this.usesOf(term, false);
    this.soundingLike("");
    for (const among of /** @type {const} */ (["spellings", "names"])) {
      for (const each of this[among]) {
        this.#byLetter.get(among + each[0][0])?.push(each) ?? this.#byLetter.set(among + each[0][0], [each]);
      }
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
    const longest = isName(line) ? LONGEST_RUN : 1;
    words.forEach((word, from) => {
      if (this.spellings.get(word.spelt) !== word.term) {
        this.spellings.set(word.spelt, word.term);
        this.wholeWords.add(word.term);
      }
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
    const places = this.#places.get(term);
    if (places) places.push(place);
    else this.#places.set(term, [place]);
  }

  /**
   * The terms of the words, or of the names, that begin so.
   * @param {"spellings" | "names"} among
   * @param {string} begun
   */
  beginning(among, begun) {
    return [...new Set(this.#spelt(among, begun).map(([, term]) => term))];
  }

  /** @type {(among: "spellings" | "names", begun: string) => [spelt: string, term: string][]} */
  #spelt(among, begun) {
    return (this.#byLetter.get(among + begun[0]) ?? []).filter(([spelt]) => spelt.startsWith(begun));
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
        this.#sounds.get(sound)?.push(term) ?? this.#sounds.set(sound, [term]);
      }
    }
    return this.#sounds.get(soundOf(spelt)) ?? [];
  }

  /**
   * Where two neighbouring words of a text make this term. Filing every pair would take longer than all the rest.
   * @param {string} term
   */
  #pairsMaking(term) {
    /** @type {Place[]} */
    const pairs = [];
    for (let cut = 1; cut < term.length; cut++) {
      const [begun, rest] = [term.slice(0, cut), term.slice(cut)];
      const first = this.spellings.get(begun) ?? stem(begun);
      if (!this.wholeWords.has(first)) continue;
      // Stemming may have changed the end of the second word, and the "our" of its middle.
      const start = rest.slice(0, Math.max(1, Math.min(rest.length - 2, `${rest}or`.indexOf("or") + 1)));
      const seconds = this.#spelt("spellings", start).filter(([spelt]) => stem(begun + spelt) === term);
      const wanted = new Set(seconds.map(([spelt]) => spelt));
      const [ones, others] = [[first], [...new Set(seconds.map(([, each]) => each))]].map((terms) =>
        terms.map((each) => this.#places.get(each) ?? []),
      );
      // The rarer of the two is the quicker to go through.
      const back = Number(others.reduce((sum, { length }) => sum + length, 0) < ones[0].length);
      for (const { line, from: at, fit } of (back ? others : ones).flat()) {
        const [one, other] = [line.words[at - back], line.words[at - back + 1]];
        if (one?.term !== first || !wanted.has(other?.spelt) || fit < 1 || isName(line) || one.exact || other.exact)
          continue;
        if (one.spelt === begun || stem(one.spelt + other.spelt) === term)
          pairs.push({ line, from: at - back, to: at - back + 2, fit });
      }
    }
    return pairs;
  }

  /** @param {string} term */
  has(term) {
    return this.#places.has(term) || this.usesOf(term).places.length > 0;
  }

  /**
   * A term's places rule by rule, with plain numbers that a common word can be skimmed by.
   * @param {string} term
   * @param {boolean} asPair whether to look for it as two words too
   * @returns {Uses}
   */
  usesOf(term, asPair = true) {
    const known = this.#uses[Number(asPair)].get(term);
    if (known) return known;
    const [filed, pairs] = [this.#places.get(term) ?? [], asPair ? this.#pairsMaking(term) : []];
    const byRule = (/** @type {Place} */ one, /** @type {Place} */ other) =>
      one.line.rule.number - other.line.rule.number;
    const uses =
      asPair && !pairs.length ? this.usesOf(term, false) : usesIn(asPair ? filed.concat(pairs).sort(byRule) : filed);
    this.#uses[Number(asPair)].set(term, uses);
    return uses;
  }

  /**
   * How well these terms tell one rule from another.
   * @param {string[]} terms
   */
  rarity(terms) {
    const has = new Uint8Array(this.size);
    let rules = 0;
    for (const term of terms) {
      for (const number of this.usesOf(term, terms.length === 1).rules) {
        rules += 1 - has[number];
        has[number] = 1;
      }
    }
    return Math.sqrt(Math.log(2 + this.size / (rules + 4)));
  }
}
