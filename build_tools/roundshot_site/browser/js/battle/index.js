/** The battle page's own script, which no other page loads. */

import { BattlePage } from "./page.js";

customElements.define("roundshot-battle", BattlePage);
