// Pyodide keeps iPads off code that crashes them. An iPad calls itself a Mac, so Pyodide counts its touch points, which
// a worker cannot see. It looks as soon as its script is read, so this goes ahead of it. A Mac takes the safe path too.
if (navigator.platform === "MacIntel" && !("maxTouchPoints" in navigator)) {
  Object.defineProperty(navigator, "maxTouchPoints", { value: 5 });
}
