// On a link to an answer, the worker is set going by the page's first bytes, and the page's script adopts it.
if (new URLSearchParams(location.search).has("calc")) {
  const name = document.querySelector('meta[name="roundshot-python"]')?.getAttribute("data-parts") ?? "";
  const earlyWorker = new Worker(document.currentScript?.dataset.worker ?? "", { name });
  earlyWorker.onerror = () => Reflect.deleteProperty(window, "roundshotWorker");
  Reflect.set(window, "roundshotWorker", earlyWorker);
}
