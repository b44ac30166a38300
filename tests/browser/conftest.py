import pytest
from playwright.sync_api import sync_playwright

from tests.browser.chromium import launch_chromium
from tests.browser.lab import lab_in


# Playwright keeps an event loop running, which would break later tests that need their own.
# So these last for this folder, not for the session.
@pytest.fixture(scope="package")
def browser():
    with sync_playwright() as playwright, launch_chromium(playwright) as browser:
        yield browser


@pytest.fixture(scope="package")
def shared_lab(browser):
    with lab_in(browser) as lab:
        yield lab


@pytest.fixture
def lab(shared_lab):
    """An empty notebook in a JupyterLab that all tests share, since it takes a while to start."""
    shared_lab.reset()
    yield shared_lab
    assert shared_lab.errors == []
