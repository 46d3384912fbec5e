/** What Python must know of this site and this browser, for any question about a calculator. */

import { siteRoot } from "../site.js";
import { savedTargets } from "./saved-targets.js";

export const siteContext = () => ({
  saved: savedTargets(),
  root: siteRoot.href,
  rulings: document.querySelector("[data-rulings]")?.getAttribute("data-rulings") ?? "",
});
