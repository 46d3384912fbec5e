/** The index holds HTML, and results are shown as HTML. Everything in between is plain text. */

/** @type {Record<string, string>} */
const ENTITIES = { "&amp;": "&", "&lt;": "<", "&gt;": ">", "&quot;": '"', "&#x27;": "'" };

/** @param {string} html */
export const asText = (html) =>
  html
    .replace(/<[^>]*>/g, "")
    .replace(/&(?:amp|lt|gt|quot|#x27);/g, (entity) => ENTITIES[entity])
    .replace(/\s+/g, " ")
    .trim();

/** @param {string} text */
export const asHtml = (text) => text.replace(/[&<>"']/g, (mark) => `&#${mark.charCodeAt(0)};`);

/** @param {string} html */
export const paragraphsIn = (html) =>
  html
    .split(/<\/?(?:p|li|pre)>/)
    .map(asText)
    .filter(Boolean);
