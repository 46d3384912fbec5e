/** Splits text into words, reading a wargame's notation (S5, 2D6, 4+, −1, 12″) as one word however it is written. */

import { stem } from "./spelling.js";

/**
 * @typedef {object} Word
 * @property {string} spelt its letters, in lower case and without accents
 * @property {string} term what it is filed under
 * @property {string[]} wider what else finds it, less well: "d6" for 2D6, "strength" for S5
 * @property {boolean} exact whether it is a figure, which a slip would turn into another
 * @property {number} start
 * @property {number} end
 */

/** Each characteristic's names. The first is its usual short form, and the last is the word for it alone. */
const CHARACTERISTICS = [
  ["s", "st", "str", "strength"],
  ["t", "toughness"],
  ["ld", "leadership"],
  ["bs", "ballistic skill", "bs"],
  ["ws", "weapon skill", "ws"],
  ["av", "armour value", "armor value", "armor", "armour"],
  ["ap"],
  ["hp"],
];
const NUMBER = String.raw`(\d+(?:\.\d+)?½?|½)`;
const ENDS = String.raw`(?![\p{L}\p{N}])`;

/** @type {[string, (...parts: string[]) => string[]][]} A pattern, and the term and wider terms that it gives. */
const NOTATION = [
  [
    String.raw`(${CHARACTERISTICS.flat().join("|")})(?: of |[ :=]{0,2})(\d{1,2})(?![+″"%])${ENDS}`,
    (name, value) => {
      const names = CHARACTERISTICS.find((each) => each.includes(name)) ?? [name];
      return [names[0] + value, stem(names[names.length - 1])];
    },
  ],
  [
    String.raw`(\d*)d(\d+)s?(?: ?\+ ?(\d+)(?![″"]))?${ENDS}`,
    (count, sides, plus) => {
      const dice = `${count === "1" ? "" : count}d${sides}`;
      return [plus ? `${dice}+${plus}` : dice, dice, `d${sides}`];
    },
  ],
  [`${NUMBER}(?: ?(?:″|["”“]|''|’’)|(?:[ -]?inc(?:h|he|hes)?|in| in?$)${ENDS})`, (size) => [`${size}in`, size]],
  [`${NUMBER}[ -]?(?:cms?|centimet(?:re|er)s?)${ENDS}`, (size) => [`${size}cm`, size]],
  [`${NUMBER}[ -]?(?:mm|millimet(?:re|er)s?)${ENDS}`, (size) => [`${size}mm`, size]],
  [`${NUMBER} ?(?:%|per ?cent)`, (share) => [`${share}%`]],
  [String.raw`(\d+)(?:\+| \+(?! ?[\dd])| plus(?! \d))${ENDS}`, (score) => [`${score}+`]],
  [String.raw`(?<![\p{L}\p{N}])(?:[-−–]|minus )(\d+|one|two|three)${ENDS}`, (size) => [`-${stem(size)}`]],
  [String.raw`(?<![\p{L}\p{N}])(?:\+|plus )(\d+|one|two|three)${ENDS}`, (size) => [`+${stem(size)}`]],
  [`${NUMBER}s?${ENDS}`, (number) => [number]],
];
const READERS = NOTATION.map(([pattern, read]) => ({ pattern: new RegExp(pattern, "iuy"), read }));
// Most words are told from notation at a glance: it has a sign, or a figure within so many letters of its start.
const MAY_BE_NOTATION = /[\d½]|^(?:[-−–+]|minus|plus)/i;
const NAME_AND_FIGURE = "ballistic skill of 4".length;
/** @type {string[]} */
const NONE = [];

/**
 * @param {string} text
 * @param {number} start
 * @returns {Word | undefined}
 */
function notationAt(text, start) {
  for (const { pattern, read } of READERS) {
    pattern.lastIndex = start;
    const found = pattern.exec(text);
    if (!found) continue;
    const [term, ...wider] = read(...found.slice(1).map((part) => part?.toLowerCase() ?? ""));
    return { spelt: term, term, wider, exact: true, start, end: pattern.lastIndex };
  }
}

/** @type {Map<string, [spelt: string, term: string]>} */
const wordsRead = new Map();

/** @param {string} written */
function readWord(written) {
  let read = wordsRead.get(written);
  if (!read) {
    const spelt =
      written === "&"
        ? "and"
        : written
            .toLowerCase()
            .normalize("NFD")
            .replace(/[\p{M}'’]/gu, "");
    read = [spelt, stem(spelt)];
    wordsRead.set(written, read);
  }
  return read;
}

/** @param {string} text */
export function wordsIn(text) {
  /** @type {Word[]} */
  const words = [];
  const next = /[\p{L}\p{N}][\p{L}\p{N}\p{M}]*(?:['’]\p{L}+)?|[-−–+&]/gu;
  for (let found = next.exec(text); found; found = next.exec(text)) {
    const notation =
      MAY_BE_NOTATION.test(text.slice(found.index, found.index + NAME_AND_FIGURE)) && notationAt(text, found.index);
    if (notation) {
      words.push(notation);
      next.lastIndex = notation.end;
    } else if (!"-−–+".includes(found[0])) {
      const [spelt, term] = readWord(found[0]);
      words.push({ spelt, term, wider: NONE, exact: false, start: found.index, end: next.lastIndex });
    }
  }
  return words;
}

/**
 * Neighbouring words as they would be typed with no spaces.
 * @param {Word[]} words
 */
export const runTogether = (words) => words.map((word) => word.spelt).join("");
