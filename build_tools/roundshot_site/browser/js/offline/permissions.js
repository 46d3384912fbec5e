/** What the saved copy needs of the browser: a service worker in charge of the page, and storage that lasts. */

import { recall, remember, siteRoot } from "../site.js";
import { isServedFromCopy } from "./versions.js";

const CLAIM_WAIT_MS = 2000;

export async function serveFromCopy() {
  const { serviceWorker } = navigator;
  const registration = await serviceWorker.getRegistration(siteRoot);
  if (registration?.scope !== siteRoot.href || !registration.active) {
    await activated(await serviceWorker.register(new URL("service-worker.js", siteRoot)));
  }
  if (isServedFromCopy()) return;
  const controlled = new Promise((resolve) =>
    serviceWorker.addEventListener("controllerchange", resolve, { once: true }),
  );
  (await serviceWorker.getRegistration(siteRoot))?.active?.postMessage("claim");
  await Promise.race([controlled, new Promise((resolve) => setTimeout(resolve, CLAIM_WAIT_MS))]);
}

/** @param {ServiceWorkerRegistration} registration */
function activated(registration) {
  const worker = registration.installing ?? registration.waiting ?? registration.active;
  return new Promise((resolve, reject) => {
    const settle = () => {
      if (worker?.state === "activated") resolve(undefined);
      else if (!worker || worker.state === "redundant") reject(new Error("the service worker did not install"));
    };
    worker?.addEventListener("statechange", settle);
    settle();
  });
}

/** Firefox puts the question to the player, so it is asked once; and once more when installed, which sways the rest. */
export function askToPersist() {
  const memory = `persist-asked-${matchMedia("(display-mode: standalone)").matches ? "installed" : "in-tab"}`;
  if (recall("localStorage", memory) || !remember("localStorage", memory, "yes")) return;
  navigator.storage?.persist?.().catch(() => {});
}
