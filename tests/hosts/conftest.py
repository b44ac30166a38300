from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.chromium import chromium_path
from tests.browser.lab import LAPTOP
from tests.browser.missing_values import watch_for_missing_values
from tests.browser.server import START_SECONDS

# Unlike a route, this also holds for workers and service workers.
NO_NETWORK = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"


# Playwright's event loop would break other tests, so it lasts no longer than a module.
@pytest.fixture(scope="module")
def browser():
    with (
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=chromium_path(), args=[NO_NETWORK]) as browser,
    ):
        yield browser


@pytest.fixture
def page(browser, request):
    """A page that can reach nothing but loopback. A test may give it options as a parameter."""
    viewport = dict(zip(("width", "height"), LAPTOP, strict=True))
    with browser.new_context(viewport=viewport, **getattr(request, "param", {})) as context:
        context.set_default_timeout(START_SECONDS * 1000)
        expect.set_options(timeout=60_000)
        page, missing_values = context.new_page(), []
        watch_for_missing_values(page, missing_values)
        yield page
        assert missing_values == []


@pytest.fixture
def outside_requests(page):
    """The addresses beyond loopback that the page has asked for."""
    asked = []

    def note(request):
        address = urlsplit(request.url)
        if address.scheme.startswith("http") and address.hostname != "127.0.0.1":
            asked.append(request.url)

    page.context.on("request", note)
    return asked
