/** The page for an address that the site does not have: what became of it, a search, and the nearest pages. */

/** @typedef {import("./store.js").Listing} Listing */

const NEAREST = 5;
const STYLE = `:root { color-scheme: light dark; --ember: #a4400b; font: 1.05rem/1.5 system-ui; background: #faf7f0 }
@media (prefers-color-scheme: dark) { :root { --ember: #f3a95c; background: #191c20 } }
body { max-width: 32rem; margin: 2rem auto; padding: 0 1rem; overflow-wrap: anywhere }
h1 { font: bold 1.6rem/1.2 Georgia, serif } ul { padding: 0; list-style: none }
a { display: block; padding: 10px 0; color: var(--ember) } form { display: flex; gap: 6px }
input, button { box-sizing: border-box; min-height: 44px; padding: 0 0.7rem; border: 1px solid #858b94; border-radius: 8px; font: inherit }
input { flex: 1; min-width: 0 }`;

/** @param {string} text */
const asText = (text) => text.replace(/[&<>"]/g, (sign) => `&#${sign.charCodeAt(0)};`);

/** @param {string} text */
const wordsIn = (text) =>
  text
    .toLowerCase()
    .replace(/(index)?\.html$/, "")
    .match(/[\p{L}\p{N}]{3,}/gu) ?? [];

/**
 * The pages whose address or title shares the most words with those sought.
 * @param {Listing} listing
 * @param {string[]} sought
 */
function nearestPages(listing, sought) {
  const pages = Object.entries(listing.files).flatMap(([path, { title = "" }]) => {
    const words = new Set([...wordsIn(path), ...wordsIn(title)]);
    const shared = sought.filter((word) => words.has(word)).length;
    return title && shared && path !== "index.html" ? [{ path, title, shared }] : [];
  });
  return pages.sort((one, other) => other.shared - one.shared).slice(0, NEAREST);
}

/**
 * @param {import("./store.js").SavedCopy} copy
 * @param {Listing} listing the build in use
 * @param {string} path
 * @param {{removed?: import("./store.js").Entry, signal: boolean}} known
 */
export function missingPage(copy, listing, path, { removed, signal }) {
  const name = removed?.title ?? wordsIn(path.replace(/\/?(index\.html)?$/, "").replace(/.*\//, "")).join(" ");
  const [heading, reason] = removed
    ? ["This page has been removed", `An update to the site took out “${name}”. Its rules may be on another page now.`]
    : signal
      ? ["Page not found", "The site has no page at this address. It may have been moved or removed."]
      : ["No signal", "This page is not in the saved copy."];
  const links = [
    ...nearestPages(listing, [...wordsIn(path), ...wordsIn(name)]),
    { path: "index.html", title: "Go to the home page" },
  ].map((page) => `<li><a href="${asText(copy.addressOf(page.path).href)}">${asText(page.title)}</a></li>`);
  const page = `<!doctype html><html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<title>${heading}</title><style>${STYLE}</style><main><h1>${heading}</h1><p>${asText(reason)}</p>
<form action="${asText(copy.root)}" role="search"><input name="q" value="${asText(name)}" aria-label="Search the rules">
<button>Search</button></form><ul>${links.join("")}</ul></main></html>`;
  return new Response(page, { status: removed || signal ? 404 : 503, headers: { "Content-Type": "text/html" } });
}
