"""The system's own Firefox. Playwright drives only its own build, so this uses Marionette."""

import shutil

import pytest

from tests.browser.board_view import _POINT
from tests.browser.lab import lab_server
from tests.browser.server import START_SECONDS
from tests.hosts.playing import CELLS
from tests.hosts.servers import write_notebook

pytestmark = pytest.mark.slow

BOARD = "document.querySelector('.cw')"
KERNEL = "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel"


class Firefox:
    def __init__(self, marionette):
        self.marionette = marionette

    def value(self, expression):
        return self.marionette.execute_script(f"return {expression}", sandbox=None)

    def wait_for(self, expression):
        from marionette_driver import Wait

        patience = Wait(self.marionette, timeout=START_SECONDS / 2)
        patience.until(lambda _: self.value(f"Boolean({expression})"), message=expression)

    def wait_for_text(self, text):
        self.wait_for(f"document.body.textContent.includes({text!r})")

    def drag(self, *piles):
        (x, y), (to_x, to_y) = (
            map(round, self.value(f"({_POINT})({BOARD}, [{pile!r}, -1])")) for pile in piles
        )
        mouse = self.marionette.actions.sequence("pointer", "mouse", {"pointerType": "mouse"})
        mouse.pointer_move(x, y).pointer_down().pointer_move(x + 6, y + 6)
        mouse.pointer_move(to_x, to_y).pointer_up().perform()

    def press(self, name):
        path = f"//*[contains(@class, 'cw')]//button[normalize-space()='{name}']"
        self.marionette.find_element("xpath", path).click()


@pytest.fixture
def firefox(tmp_path):
    # Only `make test-hosts` installs this, and `make test` must be able to collect the file.
    from marionette_driver.marionette import Marionette

    marionette = Marionette(
        bin=shutil.which("firefox-esr") or shutil.which("firefox") or "firefox",
        app="fxdesktop",
        port=0,
        headless=True,
        gecko_log=str(tmp_path / "firefox.log"),
        prefs={"network.dns.disabled": True},
    )
    try:
        marionette.start_session()
        marionette.set_window_rect(width=1366, height=768)
        yield Firefox(marionette)
    finally:
        marionette.cleanup()


def test_a_drag_reaches_python_and_a_hint_comes_back(firefox):
    with lab_server() as (url, folder):
        write_notebook(folder / "test.ipynb", CELLS)
        firefox.marionette.navigate(url)
        firefox.wait_for(f"{KERNEL}?.status == 'idle' && !window['jupyterlab-splash']")
        firefox.value("void jupyterapp.commands.execute('notebook:run-all-cells')")
        firefox.wait_for_text("Python saw ()")
        firefox.wait_for(f"{BOARD}?.board && !{BOARD}.hasAttribute('data-busy')")
        firefox.value(f"{BOARD}.scrollIntoView()")
        firefox.drag("8", "f3")
        firefox.wait_for_text("Python saw ('8-f',)")
        firefox.press("Hint")
        firefox.wait_for_text("Hint 1 of 3")
        as_png = firefox.value(f"{BOARD}.querySelector('canvas').toDataURL().length")
        assert as_png > 30_000, "the canvas is blank"
