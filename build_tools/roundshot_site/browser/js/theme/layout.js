/** Where things are on one of Material's pages. */

/** @param {HTMLElement} label */
export function showInHeader(label) {
  const title = document.querySelector(".md-header__title");
  if (title) title.after(label);
  else document.body.prepend(label);
}
