/** Puts first the rule that the query names, then those that answer most of it. */

import { isName, isSetting, WORTH } from "./index.js";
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
/** @typedef {ReturnType<typeof outlookFrom>} Outlook */

/** Of more rules than this, only the likeliest are read closely, so a key takes no longer on a large site. */
const MOST_READ = 60;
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
 * A rough score for each rule, by its number: as `fitOf`, but blind to which line has each word.
 * @param {import("./index.js").RuleIndex} index
 * @param {import("./query.js").Query} query
 */
function skim(index, { weights, readings }) {
  const [worth, answered, best, fits] = [0, 0, 0, 0].map(() => new Float32Array(index.size));
  weights.forEach((weight, word) => {
    for (const { term, from, to, fit, asPair } of readings) {
      if (word >= from && word < to) noteBest(index.usesOf(term, asPair), fit, best, fits);
    }
    addWord(weight, best, fits, worth, answered);
  });
  return { worth, answered };
}

/** @type {(uses: import("./index.js").Uses, fit: number, best: Float32Array, fits: Float32Array) => void} */
function noteBest({ rules, worths }, fit, best, fits) {
  for (let at = 0; at < rules.length; at++) {
    best[rules[at]] = Math.max(best[rules[at]], fit * worths[at]);
    fits[rules[at]] = Math.max(fits[rules[at]], fit);
  }
}

/** @type {(weight: number, ...byRule: Float32Array[]) => void} */
function addWord(weight, best, fits, worth, answered) {
  for (let rule = 0; rule < fits.length; rule++) {
    if (!fits[rule]) continue;
    worth[rule] += weight * best[rule];
    answered[rule] += weight * Math.min(1, 1.5 * fits[rule]);
    best[rule] = fits[rule] = 0;
  }
}

/**
 * A mark for each rule that is worth reading closely.
 * @param {import("./index.js").RuleIndex} index
 * @param {import("./query.js").Query} query
 * @param {Outlook} outlook
 */
function likeliest(index, query, { standings, wanted }) {
  const { worth, answered } = skim(index, query);
  /** @type {number[][]} The best first. Those of another game may be hidden, so each side has its own share. */
  const sides = [[], []];
  for (let rule = 0; rule < index.size; rule++) {
    if (answered[rule] < LEAST_ANSWERED - 0.001) continue;
    worth[rule] *= answered[rule] * standings[rule];
    const side = sides[wanted[rule]];
    let at = side.length;
    while (at && worth[side[at - 1]] < worth[rule]) at--;
    if (at < MOST_READ) side.splice(at, 0, rule);
    if (side.length > MOST_READ) side.pop();
  }
  const marks = new Uint8Array(index.size);
  for (const rule of sides.flat()) marks[rule] = 1;
  return marks;
}

/**
 * @param {import("./index.js").RuleIndex} index
 * @param {import("./query.js").Query} query
 * @param {Uint8Array} isRead by each rule's number
 */
function matchLines(index, { weights, readings }, isRead) {
  /** @type {Map<RuleLine, LineMatch>} */
  const matches = new Map();
  for (const reading of readings) {
    const { places, rules, starts } = index.usesOf(reading.term, reading.asPair);
    for (let use = 0; use < rules.length; use++) {
      if (!isRead[rules[use]]) continue;
      for (const { line, from, to, fit } of places.slice(starts[use], starts[use + 1])) {
        const match = matches.get(line) ?? { line, typed: weights.map(() => 0), found: new Set(), share: 0 };
        matches.set(line, match);
        for (let at = reading.from; at < reading.to; at++)
          match.typed[at] = Math.max(match.typed[at], fit * reading.fit);
        for (let at = from; at < to; at++) match.found.add(at);
      }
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
 * @param {Entry} entry
 * @param {boolean} named
 * @param {Entry | undefined} here the page that the player is on
 */
function standingOf({ kind = "rule", location, boost, games, editions }, named, here) {
  const part = location.includes("#") ? "section" : "page";
  const firstHand = kind === "rule" || (kind === "summary" && part === "page" && named);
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
 * What each rule counts for, and whether it is to be listed, by its number. No key changes either.
 * @param {import("./index.js").RuleIndex} index
 * @param {Entry | undefined} here the page that the player is on
 * @param {string} keptTo the one game that is wanted, if any
 */
export const outlookFrom = ({ rules }, here, keptTo) => ({
  here,
  keptTo,
  standings: Float32Array.from(rules, ({ entry }) => standingOf(entry, true, here)),
  // What belongs to no one game, such as the list of calculators, belongs to this one too.
  wanted: Uint8Array.from(rules, ({ entry: { games } }) => Number(!keptTo || !games?.length || games.includes(keptTo))),
});

/**
 * @param {import("./index.js").RuleIndex} index
 * @param {import("./query.js").Query} query
 * @param {Outlook} outlook
 * @returns {Result[]}
 */
export function rank(index, query, outlook) {
  const { here } = outlook;
  const lines = matchLines(index, query, likeliest(index, query, outlook));
  const results = [...new Set([...lines.keys()].map((line) => line.rule))]
    .map((rule) => {
      const matches = rule.lines.flatMap((line) => lines.get(line) ?? []);
      return { rule, matches, ...fitOf(matches, query.weights) };
    })
    .filter(({ answered }) => answered >= LEAST_ANSWERED)
    .map((result) => ({ ...result, score: result.score * standingOf(result.rule.entry, isNamed(result), here) }))
    .sort((one, other) => other.score - one.score);
  return guidesAfterRules(results.filter(({ score }) => score > results[0].score * LEAST_OF_BEST));
}
