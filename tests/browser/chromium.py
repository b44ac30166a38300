"""The browser for the tests."""

import os
import shutil


def chromium_path():
    """CASTLE_CHROMIUM, or a Chromium on PATH, or None for Playwright's own."""
    found = map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])
    return os.environ.get("CASTLE_CHROMIUM") or next(filter(None, found), None)


def launch_chromium(playwright):
    return playwright.chromium.launch(executable_path=chromium_path())
