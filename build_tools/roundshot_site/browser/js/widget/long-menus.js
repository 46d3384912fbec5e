/** A long menu of targets: a club's armies, which no page holds, and a way to search it. */

import { make } from "../dom.js";

/** @typedef {{figures: string[], armies: [name: string, rows: string[][]][]}} ClubMenu */

// A menu that is longer than this no longer fits a phone's screen twice over.
const MOST_TO_SCROLL = 30;

/** @param {HTMLFormElement} form */
export function completeLongMenus(form) {
  for (const menu of /** @type {NodeListOf<HTMLSelectElement>} */ (form.querySelectorAll("select[data-figures]"))) {
    /** @type {ClubMenu | undefined} */
    const club = Reflect.get(globalThis, "roundshotLongMenus")?.[menu.dataset.long ?? ""];
    if (club) addArmies(menu, club);
    // A player's own targets and armies come and go.
    new MutationObserver(() => offerSearch(menu)).observe(menu, { childList: true });
    offerSearch(menu);
  }
}

/**
 * @param {HTMLSelectElement} menu
 * @param {ClubMenu} club
 */
function addArmies(menu, { figures, armies }) {
  /** @type {[string, [field: string, isSize: boolean]][]} */
  const fields = Object.entries(JSON.parse(menu.dataset.figures ?? "{}"));
  const given = fields.filter(([figure]) => figures.includes(figure));
  const lacks = JSON.stringify(fields.filter((each) => !given.includes(each)).map(([, field]) => field));
  const { value } = menu;
  const built = new Map(Array.from(menu.options, (option) => [option.value, option]));
  for (const [label, rows] of armies) {
    const options = rows.map(([id, name, ...texts]) => {
      const option = make("option", { value: id }, name);
      const fills = given.map(([figure, [field]]) => [field, texts[figures.indexOf(figure)]]);
      Object.assign(option.dataset, { fills: JSON.stringify(Object.fromEntries(fills)), lacks });
      return built.get(id) ?? option;
    });
    menu.append(make("optgroup", { label }, ...options));
  }
  menu.value = value;
}

/** @param {HTMLSelectElement} menu */
function offerSearch(menu) {
  const button = menu.parentElement?.querySelector(".rs-search-menu");
  if (menu.length <= MOST_TO_SCROLL) button?.remove();
  else if (!button) {
    const ariaLabel = `Search the ${menu.labels[0]?.textContent?.trim()} menu`;
    const properties = { type: "button", className: "rs-search-menu", ariaLabel, ariaHasPopup: "dialog" };
    menu.after(make("button", { ...properties, onclick: () => search(menu, ariaLabel) }));
  }
}

/** @param {string} text */
const plain = (text) =>
  text
    .normalize("NFD")
    .replace(/[\p{M}'’]/gu, "")
    .toLowerCase();

/** @param {HTMLOptionElement} option */
const armyOf = (option) => option.closest("optgroup")?.label ?? "";

/**
 * @param {HTMLSelectElement} menu
 * @param {string} ariaLabel
 */
function search(menu, ariaLabel) {
  const box = make("input", { type: "text", placeholder: "A unit or an army", ariaLabel, enterKeyHint: "go" });
  const found = make("div", { className: "rs-scrolls" });
  const count = make("p", { role: "status" });
  const close = make("button", { type: "button", onclick: () => dialog.close() }, "Cancel");
  const top = make("header", {}, box, close);
  const dialog = make("dialog", { className: "rs-dialog rs-found", ariaLabel }, top, count, found);

  /** @param {HTMLOptionElement} option */
  const pick = ({ value }) => {
    dialog.close();
    menu.value = value;
    menu.dispatchEvent(new Event("change", { bubbles: true }));
  };
  const show = () => {
    const words = plain(box.value).split(/\s+/);
    const matching = [...menu.options].filter((option) => {
      const text = plain(`${option.text} ${armyOf(option)}`);
      return words.every((word) => text.includes(word));
    });
    count.textContent = matching.length ? `${matching.length} of ${menu.length}` : "No unit or army has that name.";
    found.replaceChildren(
      ...matching.flatMap((option, at) => [
        ...(armyOf(option) !== (at ? armyOf(matching[at - 1]) : "")
          ? [make("h3", {}, armyOf(option) || "Built in")]
          : []),
        make(
          "button",
          { type: "button", ariaCurrent: String(option.selected), onclick: () => pick(option) },
          option.text,
        ),
      ]),
    );
  };
  Object.assign(box, { autocapitalize: "off", autocomplete: "off", spellcheck: false, oninput: show });
  box.addEventListener("keydown", (event) => {
    if (event.key !== "Enter") return;
    // Or the key would also press the button that the focus goes back to.
    event.preventDefault();
    found.querySelector("button")?.click();
  });
  dialog.addEventListener("click", ({ target }) => target === dialog && dialog.close());
  dialog.addEventListener("close", () => dialog.remove());
  show();
  document.body.append(dialog);
  dialog.showModal();
}
