/** Gives the theme's own controls the names and keyboard access that they lack. */

/** @type {Record<string, Record<string, string>>} */
const MISSING = {
  ".md-search": { "aria-label": "Search" },
  '.md-header__button[for="__search"]': { title: "Search" },
  '.md-header__button[for="__drawer"]': { title: "Menu" },
  ".md-typeset pre > code, .md-typeset__scrollwrap": { tabindex: "0" },
};

export function mendTheme() {
  const mend = () => {
    for (const [selector, attributes] of Object.entries(MISSING)) {
      for (const element of document.querySelectorAll(selector)) {
        for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
      }
    }
  };
  mend();
  // The theme announces each page as it sets it up, though its script may not have loaded yet.
  const follow = () => Reflect.get(window, "document$")?.subscribe(() => setTimeout(mend));
  if (!follow()) document.addEventListener("DOMContentLoaded", () => follow() && mend());
}
