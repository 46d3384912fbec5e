/** Answers the search box, away from the page. Its first message brings the index. */

import { RuleIndex } from "./index.js";
import { readQuery } from "./query.js";
import { isNamed, outlookFrom, rank } from "./ranking.js";
import { snippetOf, titleOf } from "./snippets.js";

const MOST_RESULTS = 20;

let ruleIndex = new RuleIndex([]);
let outlook = outlookFrom(ruleIndex, undefined, "");

/** @param {import("./ranking.js").Result} result */
function shown(result) {
  const { location, page = "", tags = [], calculator = "" } = result.rule.entry;
  const [name, snippet] = [titleOf(result), snippetOf(result)];
  return { location, name, page: location.includes("#") ? page : "", snippet, tags, calculator };
}

/** @param {{text: string, pages: string[], keptTo: string[]}} asked */
function answer({ text, pages, keptTo }) {
  // On a page of no game, such as Home, the player is still in the one that they used last.
  const here = pages.map((page) => ruleIndex.pageAt(page)).find((page) => page?.games?.length === 1);
  const game = here?.games?.[0] ?? "";
  const only = keptTo.includes(game) ? game : "";
  if (outlook.here !== here || outlook.keptTo !== only) outlook = outlookFrom(ruleIndex, here, only);
  const all = text.trim() ? rank(ruleIndex, readQuery(ruleIndex, text), outlook) : [];
  const kept = all.filter(({ rule }) => outlook.wanted[rule.number]);
  // A guide that was asked for by name is listed, however many rules come first.
  const listed = kept.filter((result, at) => at < MOST_RESULTS || isNamed(result));
  return { results: listed.map(shown), game, elsewhere: all.length > kept.length };
}

addEventListener("message", ({ data: { index, asked } }) => {
  if (index !== undefined) {
    ruleIndex = new RuleIndex((typeof index === "string" ? JSON.parse(index) : index).docs);
    outlook = outlookFrom(ruleIndex, undefined, "");
  }
  postMessage(asked && answer(asked));
});
