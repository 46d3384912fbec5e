/** Puts first the rule that the query names, then those that answer most of it. */

import { isName, isSetting } from "./index.js";
import { SMALL_WORDS } from "./vocabulary.js";

/** @typedef {import("./index.js").Line} RuleLine */
/**
 * @typedef {object} LineMatch
 * @property {RuleLine} line
 * @property {number[]} typed how well the line has each typed word
 * @property {Set<number>} found which of the line's own words matched
 * @property {number} share how much of the query the line has
 */
/** @typedef {{ rule: import("./index.js").Rule, matches: LineMatch[], answered: number, named: number, score: number }} Result */
/** @typedef {import("./index.js").Entry} Entry */

/** What a word is worth in each kind of line. */
const WORTH = { title: 1, alias: 0.85, game: 0.7, question: 0.6, page: 0.55, text: 0.45, example: 0.25 };
const REPEAT_WORTH = 0.12;
const TOGETHER_WORTH = 0.3;
const LEAST_ANSWERED = 0.35;
const LEAST_OF_BEST = 0.15;
/** What is not itself a rule counts for less, and a whole page of it for more than one of its sections. */
const SECOND_HAND = { page: 0.55, section: 0.3 };
/** Enough to settle which "To wound" is meant, and too little to bury a rule of another game that is named. */
const NEARBY = { game: 1.2, edition: 1.08 };
/** The likeness from which a query is a name, and the share of a query from which a rule answers it. */
const NAMED = 0.8;
const MOSTLY = 0.7;

/**
 * @param {number[]} weights
 * @param {(at: number) => number} value
 */
const weighted = (weights, value) => weights.reduce((sum, weight, at) => sum + weight * value(at), 0);

/**
 * @param {import("./index.js").RuleIndex} index
 * @param {import("./query.js").Query} query
 */
function matchLines(index, { weights, readings }) {
  /** @type {Map<RuleLine, LineMatch>} */
  const matches = new Map();
  for (const reading of readings) {
    for (const { line, from, to, fit } of index.places.get(reading.term) ?? []) {
      const match = matches.get(line) ?? { line, typed: weights.map(() => 0), found: new Set(), share: 0 };
      matches.set(line, match);
      for (let at = reading.from; at < reading.to; at++) match.typed[at] = Math.max(match.typed[at], fit * reading.fit);
      for (let at = from; at < to; at++) match.found.add(at);
    }
  }
  for (const match of matches.values()) match.share = weighted(weights, (at) => match.typed[at]);
  return matches;
}

/**
 * How much of a name was typed: "bolt" is half of "Normal bolt".
 * @param {LineMatch} match
 */
function shareOfName({ line, found }) {
  const sizes = line.words.map((word) => (SMALL_WORDS.has(word.spelt) ? 0.25 : 1));
  return weighted(sizes, (at) => Number(found.has(at))) / weighted(sizes, () => 1);
}

/**
 * How nearly the query is this name. Small words count here, because "where to aim" is a name and "aim" is not.
 * @param {LineMatch} match
 */
function likenessToName(match) {
  const { line, typed, share } = match;
  if (!isName(line)) return 0;
  const shareOfWords = weighted(typed, () => 1 / typed.length);
  return (WORTH[line.kind] * shareOfName(match) * (share + shareOfWords)) / 2;
}

/**
 * @param {LineMatch[]} matches one rule's
 * @param {number[]} weights
 */
function fitOf(matches, weights) {
  const best = (/** @type {(match: LineMatch) => number} */ value) => Math.max(...matches.map(value));
  const answered = weighted(weights, (at) => best(({ typed }) => Math.min(1, 1.5 * typed[at])));
  const words = weighted(weights, (at) => {
    const uses = matches.filter(({ typed }) => typed[at] >= 0.8).length;
    return best(({ line, typed }) => WORTH[line.kind] * typed[at]) + (REPEAT_WORTH * uses) / (uses + 2);
  });
  const named = best(likenessToName);
  const together = best(({ line, share }) => (isSetting(line) || line.kind === "example" ? 0 : share ** 2));
  return { answered, named, score: (words + TOGETHER_WORTH * together) * answered + named * Math.sqrt(answered) };
}

/** @param {Result} result */
export const isNamed = ({ named }) => named >= NAMED;

/**
 * What a result counts for, whatever its words.
 * @param {Result} result
 * @param {Entry | undefined} here the page that the player is on
 */
function standingOf(result, here) {
  const { kind = "rule", location, boost, games, editions } = result.rule.entry;
  const part = location.includes("#") ? "section" : "page";
  const firstHand = kind === "rule" || (kind === "summary" && part === "page" && isNamed(result));
  const standing = boost ?? (firstHand ? 1 : SECOND_HAND[part]);
  const sameGame = games?.some((game) => here?.games?.includes(game));
  const sameEdition = editions?.some((edition) => here?.editions?.includes(edition));
  return standing * (sameGame ? NEARBY.game : 1) * (sameEdition ? NEARBY.edition : 1);
}

/**
 * A guide to the site waits until after the last rule that answers the query, however well its own words fit.
 * @param {Result[]} results best first
 */
function guidesAfterRules(results) {
  const last = results.findLastIndex(({ rule, answered }) => rule.entry.kind === "rule" && answered >= MOSTLY);
  const early = results.filter(({ rule }, at) => at < last && rule.entry.kind === "guide");
  return [...results.slice(0, last + 1).filter((each) => !early.includes(each)), ...early, ...results.slice(last + 1)];
}

/**
 * @param {import("./index.js").RuleIndex} index
 * @param {import("./query.js").Query} query
 * @param {Entry | undefined} here the page that the player is on
 * @returns {Result[]}
 */
export function rank(index, query, here) {
  const lines = matchLines(index, query);
  const results = [...new Set([...lines.keys()].map((line) => line.rule))]
    .map((rule) => {
      const matches = rule.lines.flatMap((line) => lines.get(line) ?? []);
      return { rule, matches, ...fitOf(matches, query.weights) };
    })
    .filter(({ answered }) => answered >= LEAST_ANSWERED)
    .map((result) => ({ ...result, score: result.score * standingOf(result, here) }))
    .sort((one, other) => other.score - one.score);
  return guidesAfterRules(results.filter(({ score }) => score > results[0].score * LEAST_OF_BEST));
}
