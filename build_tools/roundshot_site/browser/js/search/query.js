/** Works out what the typed words may stand for: as typed, unfinished, mistyped, split in two or put another way. */

import { LONGEST_RUN } from "./index.js";
import { stem, withinSlips } from "./spelling.js";
import { SMALL_WORDS, wordsLike } from "./vocabulary.js";
import { runTogether, wordsIn } from "./words.js";

/** @typedef {import("./index.js").RuleIndex} Index */
/** @typedef {import("./words.js").Word} TypedWord */
/** @typedef {{ term: string, from: number, to: number, fit: number, asPair: boolean }} Reading Of typed words `from` up to `to`. */
/** @typedef {{ weights: number[], readings: Reading[] }} Query Each typed word's weight; together they make 1. */

const MOST_WORDS = 24;
const FIT = { phrase: 1.15, typed: 1, unfinished: 0.85, slip: 0.8, alike: 0.6, longer: 0.5, wider: 0.45 };
const FEW_TERMS = 4;
const SMALL_WORD_WEIGHT = 0.15;
const UNKNOWN_WORD_WEIGHT = 1.3;

/**
 * @param {Map<string, string>} spellings
 * @param {(spelt: string) => boolean} test
 */
function termsSpelt(spellings, test) {
  const terms = new Set();
  spellings.forEach((term, spelt) => void (test(spelt) && terms.add(term)));
  return /** @type {string[]} */ ([...terms]);
}

/**
 * The likeliest kind of slip that gives any word at all.
 * @param {Index} index
 * @param {TypedWord} word
 */
function mistypedFrom(index, { spelt, term }) {
  /** @type {[number, (meant: string) => boolean][]} The fewest letters that make a test safe, and the test. */
  const tests = [
    [3, (meant) => meant.length > 3 && withinSlips(spelt, meant, 1)],
    [5, (meant) => withinSlips(term, index.spellings.get(meant) ?? index.names.get(meant) ?? "", 1)],
    [6, (meant) => withinSlips(spelt, meant.slice(0, spelt.length), 1)],
    [8, (meant) => withinSlips(spelt, meant, 2)],
  ];
  for (const [fewest, test] of tests) {
    if (spelt.length < fewest) break;
    const terms = [...termsSpelt(index.spellings, test), ...termsSpelt(index.names, test)];
    if (terms.length) return terms;
  }
  return [];
}

/**
 * Words as players bend them: "xbow" for crossbow, "termies" for Terminators, "handgunners" for those with handguns.
 * @param {Index} index
 * @param {TypedWord} word
 */
function slangFor(index, { spelt, term }) {
  const roots = [stem(spelt.replace(/^x/, "cross")), stem(term.replace(/(....)(?:er|man)$/, "$1"))];
  const known = roots.filter((root) => root !== term && index.wholeWords.has(root));
  if (known.length) return known;
  const clipped = /^(...+?)(?:ie|y|o)s?$/.exec(spelt)?.[1].replace(/(.)\1$/, "$1");
  return clipped
    ? termsSpelt(index.spellings, (each) => each.startsWith(clipped) && each.length > clipped.length + 2)
    : [];
}

/**
 * @param {Index} index
 * @param {TypedWord} word
 * @param {{ typing: boolean, alone: boolean }} where
 * @returns {[string[], number][]} terms and how well they fit, the likeliest first
 */
function meaningsOf(index, word, { typing, alone }) {
  const known = index.has(word.term);
  /** @type {[string[], number][]} */
  const meanings = [[known ? [word.term] : [], FIT.typed]];
  if (word.exact) {
    // "S4 against T3" is about Strength and Toughness, but "S4" alone is about S4.
    if (!alone || !known) meanings.push([word.wider.filter((term) => !/^\d+$/.test(term)), FIT.wider]);
    return meanings;
  }
  if (SMALL_WORDS.has(word.spelt) && !alone && !typing) return meanings;
  const alike = wordsLike(word.term);
  const whole = index.wholeWords.has(word.term);
  if (typing || (!known && word.spelt.length > 2)) {
    const longer = [
      ...index.beginning("spellings", word.spelt),
      ...(whole ? [] : index.beginning("names", word.spelt)),
    ];
    meanings.push([longer, whole && !SMALL_WORDS.has(word.spelt) ? FIT.longer : FIT.unfinished]);
  }
  meanings.push([alike, FIT.alike]);
  if (!whole && !alike.length && !SMALL_WORDS.has(word.spelt)) {
    const found = meanings.some(([terms]) => terms.length);
    if (!found || word.spelt.length > 4) {
      const byEar = word.spelt.length > 4 ? index.soundingLike(word.spelt) : [];
      meanings.push([[...mistypedFrom(index, word), ...byEar], found ? FIT.longer : FIT.slip]);
      meanings.push([slangFor(index, word), found ? FIT.longer : FIT.slip]);
    }
  }
  return meanings;
}

/**
 * Several words as one: a word that was split, a phrase, or a name with a slip that makes another word ("hat blast").
 * @param {Index} index
 * @param {TypedWord[]} run
 * @param {boolean} typing
 * @returns {[string[], number][]}
 */
function meaningsOfRun(index, run, typing) {
  const typed = runTogether(run);
  if (index.has(stem(typed))) return [[[stem(typed)], FIT.phrase]];
  if (typed.length < 4) return [];
  return [
    [typing ? [...index.beginning("names", typed), ...index.beginning("spellings", typed)] : [], FIT.unfinished],
    [termsSpelt(index.names, (name) => withinSlips(typed, name, 1)), FIT.slip],
  ];
}

/** @type {WeakMap<Index, Map<string, [string[], number][]>>} */
const meant = new WeakMap();

/**
 * Each key changes only the last word.
 * @param {Index} index
 * @param {unknown[]} asked
 * @param {() => [string[], number][]} work
 */
function remembered(index, asked, work) {
  const known = meant.get(index) ?? new Map();
  const key = JSON.stringify(asked);
  meant.set(index, known.set(key, known.get(key) ?? work()));
  return /** @type {[string[], number][]} */ (known.get(key));
}

/**
 * @param {Index} index
 * @param {string} text
 * @returns {Query}
 */
export function readQuery(index, text) {
  const words = wordsIn(text).slice(0, MOST_WORDS);
  /** @type {Reading[]} */
  const readings = [];
  const weights = words.map((word, from) => {
    /** @type {(meanings: [string[], number][], to: number) => void} A guess at many terms is not also split in two. */
    const add = (meanings, to) => {
      for (const [terms, fit] of meanings) {
        for (const term of terms) readings.push({ term, from, to, fit, asPair: terms.length <= FEW_TERMS });
      }
    };
    const where = { typing: word.end === text.length, alone: words.length === 1 };
    const meanings = remembered(index, [word.spelt, word.exact, where], () => meaningsOf(index, word, where));
    add(meanings, from + 1);
    for (let to = from + 2; to <= Math.min(from + LONGEST_RUN, words.length); to++) {
      if (word.exact || words[to - 1].exact) break;
      const [run, typing] = [words.slice(from, to), words[to - 1].end === text.length];
      add(
        remembered(index, [runTogether(run), typing], () => meaningsOfRun(index, run, typing)),
        to,
      );
    }
    if (SMALL_WORDS.has(word.spelt)) return SMALL_WORD_WEIGHT;
    const likeliest = meanings.find(([terms]) => terms.length);
    return likeliest ? index.rarity(likeliest[0]) : UNKNOWN_WORD_WEIGHT;
  });
  const total = weights.reduce((sum, weight) => sum + weight, 0);
  return { weights: weights.map((weight) => weight / total), readings };
}
