#!/bin/sh
# Finds or installs a Chromium for the browser tests. The argument is a Python that has Playwright.

find_chromium() {
    command -v chromium || command -v chromium-browser || command -v google-chrome || "$1" -c '
import os, sys
from playwright.sync_api import sync_playwright
with sync_playwright() as playwright:
    path = playwright.chromium.executable_path
sys.exit(not os.path.exists(path))'
}

find_chromium "$1" >/dev/null 2>&1 && exit 0
echo "Installing Chromium for the browser tests."
if [ "$(id -u)" = 0 ] && command -v apt-get >/dev/null; then
    apt-get update -qq && DEBIAN_FRONTEND=noninteractive apt-get install -y -qq chromium >/dev/null
fi
find_chromium "$1" >/dev/null 2>&1 || "$1" -m playwright install chromium ||
    echo "No Chromium could be found or installed, so the browser tests cannot run."
