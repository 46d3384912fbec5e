/** The battle page's own script, which no other page loads. */

import { BattlePage } from "./page.js";
import { PlanView } from "./plan.js";

customElements.define("roundshot-plan", PlanView);
customElements.define("roundshot-battle", BattlePage);
