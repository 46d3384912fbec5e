// The theme navigates instantly only to addresses in the sitemap, which names one host and path, or none.
// So its request for the sitemap is answered with this site's pages, wherever the site really is.
const listedPages = /** @type {string[]} */ (JSON.parse(document.currentScript?.dataset.pages ?? "[]"));
const openRequest = XMLHttpRequest.prototype.open;

/** @param {[string, string | URL, boolean?]} details */
XMLHttpRequest.prototype.open = function (...details) {
  const url = String(details[1]);
  if (url.endsWith("/sitemap.xml")) {
    XMLHttpRequest.prototype.open = openRequest;
    const entries = listedPages.map((page) => `<url><loc><![CDATA[${new URL(page, url)}]]></loc></url>`);
    Object.defineProperty(this, "response", { value: new Blob([`<urlset>${entries.join("")}</urlset>`]) });
  }
  Reflect.apply(openRequest, this, details);
};
