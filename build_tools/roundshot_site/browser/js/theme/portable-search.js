// A page opened from a file may start a worker only from a blob, so the theme's settings are pointed at one.
const themeSettings = /** @type {HTMLElement} */ (document.getElementById("__config"));
const searchWorker = URL.createObjectURL(new Blob([Reflect.get(window, "roundshotSearchWorker")]));
themeSettings.textContent = JSON.stringify({ ...JSON.parse(themeSettings.textContent ?? ""), search: searchWorker });
