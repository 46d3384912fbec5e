/** The page's side of Python: one worker for the whole visit, asked one thing at a time. */

import { isPortable, loadScript, siteRoot } from "../site.js";
import { ANSWERED, showProgress } from "./starting.js";

/**
 * @typedef {object} Question
 * @property {() => object} request
 * @property {boolean} urgent
 * @property {(reply: any) => void} resolve
 * @property {(error: Error) => void} reject
 */

const SILENCE_ALLOWED_MS = 25_000;
// Once its files are here, Python starts in one long stretch with no news, however slow the processor.
const WAKING_ALLOWED_MS = 180_000;
const CALCULATION_ALLOWED_MS = 15_000;

const announce = () => setTimeout(() => dispatchEvent(new Event(ANSWERED)), 50);

/** @type {Worker | undefined} */
let worker;
/** @type {"stopped" | "starting" | "idle" | "busy"} */
let phase = "stopped";
/** @type {Question[]} */
let questions = [];
let runningBuild = "";
let lastStartFailed = false;
let watchdog = 0;
/** @type {(() => void) | undefined} Gives whatever is being waited for its full time again. */
let waitAfresh;
/** @type {number | undefined} When Python had enough to begin, in this start. */
let arrivedAt;
let wakingTook = 0;
let attempt = 0;
/** @type {string | undefined} The player's targets as this worker has them. They may run to megabytes. */
let savedSent;

/** @param {string} name */
const pageSays = (name) => document.querySelector('meta[name="roundshot-python"]')?.getAttribute(name) ?? "";
const thisPagesBuild = () => pageSays("content");

export const pythonIsReady = () => phase === "idle" || phase === "busy";
const pageUsesPython = () => thisPagesBuild() !== "";

export function startPython() {
  if (phase !== "stopped" || !pageUsesPython()) return;
  phase = "starting";
  runningBuild = thisPagesBuild();
  const thisAttempt = ++attempt;
  arrivedAt = undefined;
  showProgress(0);
  // A portable copy has nothing to download.
  if (isPortable) expectReady();
  else expectNews();
  launch(JSON.parse(runningBuild), () => thisAttempt === attempt).catch((error) => failToStart(String(error)));
}

/** A start that is under way may have begun before the signal came back, so a retry does not wait on it. */
export function retryPython() {
  if (phase === "starting" && lastStartFailed) restartPlainly();
}

/**
 * Ask Python something. The request is made only when its turn comes, so it holds the newest input.
 * @param {() => object} request
 * @param {boolean} urgent whether a player is waiting for it, so that it goes ahead of background work
 * @returns {Promise<any>}
 */
export function askPython(request, urgent = false) {
  return new Promise((resolve, reject) => {
    if (runningBuild && pageUsesPython() && runningBuild !== thisPagesBuild()) {
      // Instant navigation has brought in a page from another build, whose calculators are not the ones running.
      location.reload();
      return;
    }
    const overtaken = questions.findIndex((each, at) => urgent && !each.urgent && (at > 0 || phase !== "busy"));
    questions.splice(overtaken < 0 ? questions.length : overtaken, 0, { request, urgent, resolve, reject });
    startPython();
    askNext();
  });
}

/**
 * @param {Record<string, string>} build
 * @param {() => boolean} isWanted
 */
async function launch(build, isWanted) {
  const missing = "a file is missing. Extract the whole zip, and open the page from there";
  if (build.payload) await loadScript(build.payload).catch(() => Promise.reject(missing));
  /** @type {{worker: string, packed: Record<string, string>} | undefined} */
  const payload = Reflect.get(window, "roundshotPayload");
  if (!isWanted()) return;
  const address = payload ? URL.createObjectURL(new Blob([payload.worker])) : new URL(build.worker, siteRoot);
  worker = /** @type {Worker | undefined} */ (Reflect.get(window, "roundshotWorker")) ?? new Worker(address);
  Reflect.deleteProperty(window, "roundshotWorker");
  worker.onmessage = ({ data }) => hear(data);
  worker.onerror = (event) => {
    event.preventDefault();
    failToStart(event.message ?? "its script did not load");
  };
  const wanted = JSON.parse(pageSays("data-parts") || "[]");
  worker.postMessage({ root: siteRoot.href, packed: payload?.packed, wanted, quick: !lastStartFailed });
}

/** @param {{news: string, text: string}} message */
function hear({ news, text }) {
  if (news === "progress") expectNews(Number(text));
  else if (news === "arrived") phase === "starting" ? expectReady() : expectReply();
  else if (news === "failed") failToStart(text);
  else if (news === "start-plainly") restartPlainly();
  else if (news === "crashed") abandonQuestion(`The calculator failed: ${text}`);
  else {
    stopWaiting();
    if (news === "no-part") questions.shift()?.reject(new Error(`Part of the calculator did not load: ${text}.`));
    else if (news === "ready") {
      document.documentElement.dataset.python = text;
      wakingTook = performance.now() - (arrivedAt ?? 0);
    } else questions.shift()?.resolve(JSON.parse(text));
    phase = "idle";
    lastStartFailed = false;
    askNext();
  }
}

function askNext() {
  if (phase !== "idle") return;
  if (!questions.length) {
    announce();
    return;
  }
  phase = "busy";
  expectReply();
  /** @type {{saved?: string}} */
  const request = questions[0].request();
  const isRepeated = request.saved !== undefined && request.saved === savedSent;
  savedSent = request.saved ?? savedSent;
  worker?.postMessage(JSON.stringify(isRepeated ? { ...request, saved: true } : request));
}

function expectReply() {
  const stopped = "That calculation ran too long, and was stopped. Try smaller numbers.";
  // A processor that was slow to start Python is as slow at the sums.
  waitAtMost(Math.max(CALCULATION_ALLOWED_MS, wakingTook), () => abandonQuestion(stopped));
}

/** @param {number} share of the download. A question may need one too, for a part of Python that is not yet here. */
function expectNews(share = 0) {
  if (share) showProgress(share);
  waitAtMost(SILENCE_ALLOWED_MS, () => failToStart("nothing has arrived for too long. Check your signal"));
}

function expectReady() {
  arrivedAt ??= performance.now();
  waitAtMost(WAKING_ALLOWED_MS, () => failToStart("its files are here, but this device took too long to run them"));
}

/**
 * A phone stops the worker while the page is out of sight, so that time is not held against it.
 * @param {number} milliseconds
 * @param {() => void} giveUp
 */
function waitAtMost(milliseconds, giveUp) {
  stopWaiting();
  waitAfresh = () => waitAtMost(milliseconds, giveUp);
  watchdog = setTimeout(() => document.hidden || giveUp(), milliseconds);
}
document.addEventListener("visibilitychange", () => waitAfresh?.());

function stopWaiting() {
  clearTimeout(watchdog);
  waitAfresh = undefined;
}

function stopWorker() {
  stopWaiting();
  worker?.terminate();
  worker = savedSent = undefined;
  phase = "stopped";
  attempt++;
}

function restartPlainly() {
  stopWorker();
  lastStartFailed = true;
  startPython();
}

/** @param {string} why */
function abandonQuestion(why) {
  stopWorker();
  questions.shift()?.reject(new Error(why));
  startPython();
}

/** @param {string} why */
function failToStart(why) {
  stopWorker();
  lastStartFailed = true;
  const waiting = questions;
  questions = [];
  for (const { reject } of waiting) reject(new Error(`The calculator could not start: ${why.replace(/\.$/, "")}.`));
  announce();
}
