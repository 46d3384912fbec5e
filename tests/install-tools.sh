#!/bin/sh
# Installs whichever of Chromium, Firefox, WebKit and Node the tests lack. The argument is the Python that has Playwright.
set -eu

has() { command -v "$1" >/dev/null 2>&1; }
has_chromium() { [ -n "${ROUNDSHOT_CHROMIUM:-}" ] || has chromium || has chromium-browser || has google-chrome; }
has_firefox() { [ -n "${ROUNDSHOT_FIREFOX:-}" ] || has firefox-esr || has firefox; }

as_root() { if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi; }
updated=
from_apt() {
    has apt-get || return 1
    echo "Installing $*"
    [ -n "$updated" ] || as_root apt-get update -qq || true
    updated=yes
    as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@" >/dev/null
}
from_brew() { has brew && brew install "$@"; }
give_up() { echo "$1" >&2; exit 1; }

has_chromium || from_apt chromium fonts-liberation || "$1" -m playwright install --with-deps chromium
# The tests can do without this, but are much quicker with it.
has chromium-headless-shell || [ ! -e /usr/lib/chromium/chromium ] || from_apt chromium-headless-shell || true
has_firefox || from_apt firefox-esr || from_apt firefox || from_brew --cask firefox ||
    give_up "Install Firefox, or name it in ROUNDSHOT_FIREFOX."
has WebKitWebDriver || from_apt webkit2gtk-driver || from_apt webkitgtk-webdriver ||
    give_up "Install WebKitGTK's WebKitWebDriver. It runs on Linux, so elsewhere run the tests in a container."
has Xvfb || from_apt xvfb || give_up "Install Xvfb, the screen that WebKit runs on."
has npm || from_apt nodejs npm || from_brew node || give_up "Install Node.js, which the JavaScript checkers need."
