/**
 * On a large site, a section of the menu that this page is not in is only a link to its first page. This opens it in
 * place, by borrowing that page's menu.
 */

import { hit } from "../dom.js";
import { isPortable, recall, remember } from "../site.js";

const SHUT = ".md-nav__item--pruned > a";

/** @param {() => void} openMenu */
export function runLongMenu(openMenu) {
  // A portable copy cannot fetch, so it goes to that page and opens the menu there.
  if (recall("sessionStorage", "in-menu")) openMenu();
  remember("sessionStorage", "in-menu", "");
  document.addEventListener("click", (event) => {
    const link = hit(event, SHUT);
    if (!(link instanceof HTMLAnchorElement) || event.ctrlKey || event.metaKey || event.shiftKey) return;
    if (isPortable) {
      if (document.querySelector("#__drawer:checked")) remember("sessionStorage", "in-menu", "yes");
      return;
    }
    event.preventDefault();
    if (link.ariaBusy) return;
    link.ariaBusy = "true";
    open(link).catch(() => location.assign(link.href));
  });
}

/** @param {HTMLAnchorElement} link */
async function open(link) {
  const item = /** @type {HTMLElement} */ (link.parentElement);
  const page = new DOMParser().parseFromString(await (await fetch(link.href)).text(), "text/html");
  // Every page numbers the sections alike, by their places in the menu.
  const within = item.closest("nav")?.parentElement?.querySelector(":scope > input.md-nav__toggle")?.id;
  const list = page.querySelector(within ? `#${within} ~ nav > ul` : ".md-nav--primary > ul");
  const section = list?.children[[...(item.parentElement?.children ?? [])].indexOf(item)];
  const toggle = section?.querySelector("input");
  if (!section || !toggle) throw new Error("That page's menu is another version's.");

  // Nothing in it is the page on show, and nothing in it is open yet.
  for (const own of section.querySelectorAll('#__toc, [for="__toc"], .md-nav--secondary')) own.remove();
  for (const each of [section, ...section.querySelectorAll("*")]) {
    each.classList.remove("md-nav__item--active", "md-nav__link--active");
    each.removeAttribute("checked");
    each.removeAttribute("aria-expanded");
    if (each.matches("a[href]")) each.setAttribute("href", new URL(each.getAttribute("href") ?? "", link.href).href);
  }
  for (const label of section.querySelectorAll("label[tabindex]")) {
    label.addEventListener(
      "keydown",
      (event) => Reflect.get(event, "key") === "Enter" && /** @type {HTMLElement} */ (label).click(),
    );
  }
  item.replaceWith(section);
  // Laid out shut first, so that it slides open as any other does.
  section.getBoundingClientRect();
  toggle.checked = true;
  /** @type {HTMLElement | null} */ (section.querySelector("label[tabindex]"))?.focus({ preventScroll: true });
}
