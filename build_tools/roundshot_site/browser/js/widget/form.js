/** A widget's fields. It moves text in and out of them, and leaves every judgement of that text to Python. */

import { hit, make, one } from "../dom.js";
import { completeLongMenu, forNow, offerSearch } from "./long-menus.js";
import { unlisted } from "./unlisted.js";

/** @typedef {HTMLInputElement | HTMLSelectElement} Control */
/** @typedef {[field: string, isSize: boolean][]} Lacking What a stored target does not say, and Python will. */
/** @typedef {{id: string, name: string, fills: Record<string, string>, lacks?: Lacking, army?: string}} SavedOption */

/** @param {Control} control */
const isTick = (control) => control instanceof HTMLInputElement && control.type === "checkbox";

/** @param {Control} control */
export const textOf = (control) => (isTick(control) ? (control.matches(":checked") ? "yes" : "no") : control.value);

/**
 * @param {Control} control
 * @param {string} text
 */
function setText(control, text) {
  if (control instanceof HTMLInputElement && isTick(control)) control.checked = text === "yes";
  else if (control.value !== text) control.value = text;
}

/** @param {Control} control */
function builtTextOf(control) {
  if (control instanceof HTMLSelectElement) return one(control, "[selected]").getAttribute("value") ?? "";
  return isTick(control) ? (control.defaultChecked ? "yes" : "no") : control.defaultValue;
}

/**
 * @param {Control} menu
 * @param {SavedOption} target as stored, with each figure under its own name and not yet a field's
 */
function inFieldsOf(menu, { fills, ...target }) {
  /** @type {[string, [field: string, isSize: boolean]][]} */
  const fields = Object.entries(JSON.parse(menu.dataset.figures ?? "{}"));
  return {
    ...target,
    fills: Object.fromEntries(fields.flatMap(([figure, [field]]) => (figure in fills ? [[field, fills[figure]]] : []))),
    lacks: fields.flatMap(([figure, field]) => (figure in fills ? [] : [field])),
  };
}

/** @param {SavedOption} target */
function optionFor({ id, name, fills, lacks = [] }) {
  const option = make("option", { value: id }, name);
  Object.assign(option.dataset, { fills: JSON.stringify(fills), lacks: JSON.stringify(lacks) });
  return option;
}

/** @type {(menu: Control | undefined, id: string | undefined) => SavedOption | undefined} */
const unlistedIn = (menu, id) => (menu?.dataset.menu && id ? unlisted(menu.dataset.menu, id) : undefined);

export class Fields {
  /** @type {Record<string, string>} */
  #savedOptions = {};
  /** The field that is part-way through being typed in. */
  unfinished = "";
  #lastChanged = "";
  /** Whether the last edit was a press on − or +. */
  wasStepped = false;

  /**
   * @param {HTMLFormElement} form
   * @param {string[]} fixed the fields that the page set for this widget, which are the point of it
   * @param {(name: string, text: string, finished: boolean) => void} onEdit
   */
  constructor(form, fixed, onEdit) {
    this.form = form;
    this.fixed = fixed;
    this.onEdit = onEdit;
    const named = /** @type {NodeListOf<Control>} */ (form.querySelectorAll("[name]"));
    this.controls = new Map(Array.from(named, (control) => [control.name, control]));
    /** The values that the page was built with. */
    this.start = Object.fromEntries(Array.from(named, (control) => [control.name, builtTextOf(control)]));
    /** The same, but for those that the page's own preset filled: a Giant's one rank says nothing of how Orcs stand. */
    this.usual = Object.fromEntries(
      Array.from(named, ({ name, dataset }) => [name, dataset.usual ?? this.start[name]]),
    );
    /** What each control held when it was last reported or set, so that one edit is reported once. */
    this.known = { ...this.start };
    /** @type {Record<string, string>} Python's reading of each field, for stepping on from `12½`. */
    this.cleaned = {};

    for (const menu of named) {
      if (!(menu instanceof HTMLSelectElement && menu.dataset.menu)) continue;
      completeLongMenu(menu, (target) => optionFor(inFieldsOf(menu, target)));
    }
    for (const type of ["input", "change"]) {
      form.addEventListener(type, ({ target }) => {
        const control = /** @type {Control} */ (target);
        this.report(control, type === "change" || control.type !== "text");
      });
    }
    form.addEventListener("submit", (event) => event.preventDefault());
    form.addEventListener("click", (event) => {
      const pressed = hit(event, "[data-by]");
      if (pressed) this.#step(pressed, Number(pressed.dataset.by));
    });
    form.addEventListener("keydown", (event) => {
      const input = hit(event, ".rs-stepper input");
      const by = { ArrowUp: 1, ArrowDown: -1 }[event.key];
      if (!input || !by) return;
      event.preventDefault();
      this.#step(input, by);
    });
  }

  /**
   * @param {Control} control
   * @param {boolean} finished false while a player may be on the way from 1 to 15
   */
  report(control, finished = true) {
    const { name } = control;
    const text = textOf(control);
    const isNews = text !== this.known[name] || control.hasAttribute("aria-invalid");
    if (!isNews && !(finished && this.unfinished === name)) return;
    this.unfinished = finished ? "" : name;
    this.#lastChanged = name;
    this.wasStepped = false;
    this.known[name] = text;
    this.onEdit(name, text, finished);
  }

  /** @returns {[string, string][]} the fields that no longer hold what the page was built with */
  changedEarly() {
    const now = [...this.controls.values()].map(
      (control) => /** @type {[string, string]} */ ([control.name, textOf(control)]),
    );
    return now.filter(([name, text]) => text !== this.start[name]);
  }

  /** @param {Record<string, string>} inputs */
  isAsSetUp(inputs) {
    return this.fixed.every((name) => inputs[name] === this.start[name]);
  }

  /** @param {string} name */
  labelOf(name) {
    return this.controls.get(name)?.labels?.[0]?.textContent?.trim();
  }

  /**
   * What an option of a picker puts in other fields. What it only `suggests` gives way to the player's own number.
   * @param {string} name
   * @param {string} id
   * @returns {{fills: Record<string, string>, suggests: Record<string, string>, lacks: Lacking} | undefined}
   */
  presetOf(name, id) {
    const menu = this.controls.get(name);
    const option = menu?.querySelector(`option[data-fills][value="${CSS.escape(id)}"]`);
    if (!(option instanceof HTMLElement)) {
      const target = unlistedIn(menu, id);
      return menu && target && { ...inFieldsOf(menu, target), suggests: {} };
    }
    const { fills = "{}", suggests = "{}", lacks = "[]" } = option.dataset;
    return { fills: JSON.parse(fills), suggests: JSON.parse(suggests), lacks: JSON.parse(lacks) };
  }

  /**
   * Whether this widget has such a field and, if it is a menu, such a choice.
   * @param {string} name
   * @param {string} text
   */
  offers(name, text) {
    const control = this.controls.get(name);
    if (!(control instanceof HTMLSelectElement)) return Boolean(control);
    return [...control.options].some(({ value }) => value === text) || Boolean(unlistedIn(control, text));
  }

  /**
   * @param {HTMLElement} part any part of a stepper
   * @param {number} by
   */
  #step(part, by) {
    const stepper = /** @type {HTMLElement} */ (part.closest(".rs-stepper"));
    const input = /** @type {HTMLInputElement} */ (one(stepper, "input"));
    const [low, high, step] = ["low", "high", "step"].map((name) => Number(stepper.dataset[name]));
    const now =
      [input.value, this.cleaned[input.name], this.start[input.name]].map(Number).find(Number.isFinite) ?? low;
    // Twelve digits shed the dust that adding floats leaves.
    input.value = String(Number(Math.min(high, Math.max(low, now + by * step)).toPrecision(12)));
    this.report(input);
    this.wasStepped = true;
  }

  /** @param {Iterable<[string, string]>} inputs */
  show(inputs) {
    for (const [name, text] of inputs) {
      const control = this.controls.get(name);
      if (!control) continue;
      if (name === this.unfinished && text !== textOf(control)) this.unfinished = "";
      if (control instanceof HTMLSelectElement) this.#select(control, text);
      else setText(control, text);
      this.known[name] = textOf(control);
    }
  }

  /**
   * @param {HTMLSelectElement} menu
   * @param {string} text
   */
  #select(menu, text) {
    if (menu.dataset.shown === text && menu.value === text && !menu.querySelector("[data-for-now]")) return;
    menu.dataset.shown = text;
    for (const option of menu.querySelectorAll("[data-for-now]")) option.remove();
    menu.value = text;
    if (menu.selectedIndex >= 0) return;
    // A link's bad value is shown as it came, beside its error.
    menu.append(forNow(text, unlistedIn(menu, text)?.name ?? text));
    menu.value = text;
  }

  /** @param {(menu: string) => SavedOption[]} savedFor as stored */
  offerProfiles(savedFor) {
    for (const menu of this.controls.values()) {
      if (!(menu instanceof HTMLSelectElement && menu.dataset.menu)) continue;
      this.offerSaved(
        menu.name,
        savedFor(menu.dataset.menu).map((target) => inFieldsOf(menu, target)),
      );
      offerSearch(menu);
    }
  }

  /**
   * @param {string} picker
   * @param {SavedOption[]} saved
   */
  offerSaved(picker, saved) {
    const menu = this.controls.get(picker);
    if (!menu || JSON.stringify(saved) === (this.#savedOptions[picker] ?? "[]")) return;
    this.#savedOptions[picker] = JSON.stringify(saved);
    const picked = menu.value;
    for (const group of menu.querySelectorAll("optgroup[data-own]")) group.remove();
    const lead = menu.firstChild;
    for (const army of new Set(saved.map((each) => each.army))) {
      const group = make("optgroup", { label: army ?? "My targets" });
      group.dataset.own = "";
      group.append(...saved.filter((each) => each.army === army).map(optionFor));
      // The armies on the table lead the menu.
      menu.insertBefore(group, army ? lead : null);
    }
    this.show([[menu.name, picked]]);
  }

  /** @param {Record<string, string>} errors */
  showErrors(errors) {
    for (const [name, control] of this.controls) {
      const message = one(/** @type {HTMLElement} */ (control.closest(".rs-field")), ".rs-error");
      if (message.textContent === (errors[name] ?? "")) continue;
      message.textContent = errors[name] ?? "";
      control.ariaInvalid = errors[name] ? "true" : null;
      if (!errors[name]) continue;
      control.closest("details")?.setAttribute("open", "");
      control.closest(".rs-field")?.removeAttribute("data-unused");
    }
  }

  /**
   * Hide the fields that have no effect. One that stands before the field just changed leaves a gap, so that
   * nothing moves from under the player's finger.
   * @param {string[]} unused
   */
  hide(unused) {
    const names = [...this.controls.keys()];
    const changed = this.controls.get(this.#lastChanged);
    for (const [name, control] of this.controls) {
      const { dataset, parentElement } = /** @type {HTMLElement} */ (control.closest(".rs-field"));
      const before = parentElement?.contains(changed ?? null) && names.indexOf(name) < names.indexOf(this.#lastChanged);
      if (!unused.includes(name) || control === changed) delete dataset.unused;
      else dataset.unused = before && dataset.unused !== "" ? "gap" : "";
    }
  }

  /** @param {Record<string, string>} labels those that this answer words in its own way */
  relabel(labels) {
    for (const label of this.form.querySelectorAll("[data-label]")) {
      const text = labels[label.closest("[data-field]")?.getAttribute("data-field") ?? ""];
      const wanted = text ?? label.getAttribute("data-label");
      if (label.textContent !== wanted) label.textContent = wanted;
    }
  }
}
