/** Stands in for the theme's search worker, and speaks its protocol. */

import { RuleIndex } from "./index.js";
import { readQuery } from "./query.js";
import { rank } from "./ranking.js";
import { snippetOf, titleOf } from "./snippets.js";

const MESSAGE = { setup: 0, ready: 1, query: 2, result: 3 };

// Indexing takes a processor that the first answer needs, so it waits this long unless someone searches.
const INDEX_AFTER_MS = 3000;

/** @type {ConstructorParameters<typeof RuleIndex>[0]} */
let entries = [];
/** @type {RuleIndex | undefined} */
let ruleIndex;

function indexed() {
  ruleIndex ??= new RuleIndex(entries);
  return ruleIndex;
}

/**
 * The theme groups results under their pages. A group of one puts the rule itself first, but the theme then shows
 * only its title and tags, so the snippet travels in the title.
 * @param {import("./ranking.js").Result} result
 */
function asGroup(result) {
  const { location, page, tags = [] } = result.rule.entry;
  const onPage = page && location.includes("#") ? ` <span class="rs-found-page">${page}</span>` : "";
  const name = `<span class="rs-found-name">${titleOf(result)}</span>`;
  const snippet = `<span class="rs-found-text">${snippetOf(result)}</span>`;
  return [{ location, title: `${name}${onPage} ${snippet}`, text: "", tags, score: result.score, terms: {} }];
}

addEventListener("message", ({ data: { type, data } }) => {
  if (type === MESSAGE.setup) {
    entries = data.docs;
    setTimeout(indexed, INDEX_AFTER_MS);
    postMessage({ type: MESSAGE.ready });
  } else if (type === MESSAGE.query) {
    const items = data.trim() ? rank(indexed(), readQuery(indexed(), data)).map(asGroup) : [];
    postMessage({ type: MESSAGE.result, data: { items } });
  }
});
