/** The targets that a menu offers without listing: a club's, which no page holds, and a player's own if they are many. */

import { loadScript } from "../site.js";
import { MOST_LISTED, savedOptions } from "./saved-store.js";

/** @typedef {import("./form.js").SavedOption} Target With each figure under its own name, and not yet a field's. */
/** @typedef {{path: string, files: number, count: number, figures: string[]}} ClubMenu `files` is 0 for a short list. */

const WHOLE = "all";
/** @type {Map<string, Promise<Target[]>>} */
const asked = new Map();
/** @type {Map<string, Target[]>} Each file that has come, by its address. */
const arrived = new Map();

/** @type {(menu: string) => ClubMenu | undefined} */
export const clubMenu = (menu) => Reflect.get(globalThis, "roundshotLongMenus")?.[menu];

/** @type {(club: ClubMenu, file: string | number) => string} */
const addressOf = ({ path }, file) => path.replace("*", String(file));

/**
 * As `file_of` in long_lists.py.
 * @param {string} id
 * @param {ClubMenu} club
 */
function fileOf(id, { files }) {
  const mixed = [...id].reduce((sum, letter) => (sum * 31 + (letter.codePointAt(0) ?? 0)) % 65521, 0);
  return files ? mixed % files : WHOLE;
}

/**
 * A failure is tried again when next asked for.
 * @param {ClubMenu} club
 * @param {string | number} file
 * @returns {Promise<Target[]>}
 */
export function fetchTargets(club, file = WHOLE) {
  const src = addressOf(club, file);
  const coming =
    asked.get(src) ??
    loadScript(src).then(
      (script) => {
        /** @type {string[][]} */
        const rows = Reflect.get(script, "rows") ?? [];
        const targets = rows.map(([id, name, army, ...texts]) => {
          return { id, name, army, fills: Object.fromEntries(club.figures.map((figure, at) => [figure, texts[at]])) };
        });
        arrived.set(src, targets);
        return targets;
      },
      () => {
        asked.delete(src);
        throw new Error("The club's targets did not arrive. Check your signal.");
      },
    );
  asked.set(src, coming);
  return coming;
}

/** @param {string} menu */
export const manySaved = (menu) => (savedOptions(menu).length > MOST_LISTED ? savedOptions(menu) : []);

/** @type {(club: ClubMenu, id: string) => Target[] | undefined} */
const fileWith = (club, id) => arrived.get(addressOf(club, fileOf(id, club))) ?? arrived.get(addressOf(club, WHOLE));

/**
 * @param {string} menu
 * @param {string} id
 */
export function unlisted(menu, id) {
  const club = clubMenu(menu);
  return (id.startsWith("mine:") ? manySaved(menu) : club && fileWith(club, id))?.find((each) => each.id === id);
}

/**
 * @param {ParentNode} form
 * @param {[field: string, text: string][]} inputs
 * @returns {Promise<unknown> | undefined} nothing if every target that they name is here already
 */
export function fetchNamed(form, inputs) {
  const coming = inputs.flatMap(([name, id]) => {
    const menu = /** @type {HTMLSelectElement | null} */ (form.querySelector(`select[name="${CSS.escape(name)}"]`));
    const club = clubMenu(menu?.dataset.menu ?? "");
    const isListed = [...(menu?.options ?? [])].some(({ value }) => value === id);
    return !club || isListed || id.startsWith("mine:") || fileWith(club, id)
      ? []
      : [fetchTargets(club, fileOf(id, club))];
  });
  return coming.length ? Promise.allSettled(coming) : undefined;
}
