"""Find and start a real Chromium: the system's, or else the one that `playwright install chromium` fetches."""

import os
import shutil
from pathlib import Path

import platformdirs

# Settled now, because tests move HOME to an empty folder before Playwright looks there.
os.environ.setdefault("PLAYWRIGHT_BROWSERS_PATH", platformdirs.user_cache_dir("ms-playwright", False, opinion=False))

MISSING = "No Chromium was found: install the system's, or run `playwright install chromium`"


def find_chromium(playwright):
    own = playwright.chromium.executable_path
    return shutil.which("chromium") or (own if Path(own).is_file() else None)
