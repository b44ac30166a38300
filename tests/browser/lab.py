"""A real JupyterLab on loopback, with private directories, and a page that drives it."""

import json
import secrets
import shutil
import tempfile
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import TimeoutError as PlaywrightTimeout
from playwright.sync_api import expect, sync_playwright

from tests.browser.board_view import BoardView
from tests.browser.chromium import launch_chromium
from tests.browser.missing_values import watch_for_missing_values
from tests.browser.server import serving

PATIENCE_MS = 60_000
LAPTOP = 1366, 650
"""The page that a browser leaves on a 1366x768 screen."""
LARGE = 1920, 960
PHONE = 360, 640

_SETTINGS = {
    "apputils-extension/notification": {"checkForUpdates": False, "fetchNews": "false"},
    "docmanager-extension/plugin": {"autosave": False},
}
_NOTEBOOK = {
    "cells": [],
    "metadata": {"kernelspec": {"name": "python3", "display_name": "Python 3"}},
    "nbformat": 4,
    "nbformat_minor": 5,
}
_PANEL = "jupyterapp.shell.currentWidget"
_KERNEL_IDLE = f"""() => {{
  const kernel = window.jupyterapp && {_PANEL}?.sessionContext?.session?.kernel;
  return kernel?.status === "idle" && kernel.connectionStatus === "connected";
}}"""
_EXECUTE = f"""async code => {{
  const future = {_PANEL}.sessionContext.session.kernel.requestExecute({{code}});
  let printed = "";
  future.onIOPub = ({{content}}) => {{ if (content.name === "stdout") printed += content.text; }};
  const {{content}} = await future.done;
  const error = content.status === "ok" ? null : content.traceback?.join("\\n") ?? "aborted";
  return {{printed, error}};
}}"""
_RUN_CELL = f"""async source => {{
  const notebook = {_PANEL}.content;
  const index = notebook.widgets.length;
  const cell = {{cell_type: "code", source, metadata: {{trusted: true}}}};
  notebook.model.sharedModel.insertCell(index, cell);
  notebook.activeCellIndex = index;
  notebook.deselectAll();
  await jupyterapp.commands.execute("notebook:run-cell");
  return index;
}}"""
_EMPTY_NOTEBOOK = f"""() => {{
  const cells = {_PANEL}.content.model.sharedModel;
  cells.deleteCellRange(0, cells.cells.length);
}}"""


class Lab:
    """One notebook with a running kernel."""

    def __init__(self, page, url, folder):
        self.page = page
        self.url = url
        self.folder = folder
        self.kept = folder.parent / "kept"
        """The user's folder of this server's kernels."""
        self.errors = []
        page.set_default_timeout(PATIENCE_MS)
        expect.set_options(timeout=PATIENCE_MS / 2)
        page.on("pageerror", self._note_error)
        watch_for_missing_values(page, self.errors)
        page.goto(url)
        self.wait_for_kernel()
        self._first_screen = tuple(page.viewport_size.values())
        self.reset()

    def wait_for_kernel(self):
        self.page.wait_for_function(_KERNEL_IDLE, polling=100)
        self.page.locator("#jupyterlab-splash").wait_for(state="detached")

    def reset(self):
        """An empty notebook, no widgets, nothing kept, and the usual screen, theme and motion."""
        self.page.mouse.up()
        self.run("import ipywidgets; ipywidgets.Widget.close_all(); from castle_widget import *")
        self.page.evaluate(_EMPTY_NOTEBOOK)
        shutil.rmtree(self.kept, ignore_errors=True)
        self.page.emulate_media(reduced_motion="no-preference")
        self.set_theme("light")
        self.set_screen(*self._first_screen)
        self.errors.clear()

    def command(self, name, **arguments):
        script = "([name, args]) => jupyterapp.commands.execute(name, args).then(() => {})"
        self.page.evaluate(script, [name, arguments])

    def run(self, code):
        """Execute code in the kernel, outside any cell, and return what it prints."""
        result = self.page.evaluate(_EXECUTE, code)
        assert result["error"] is None, result["error"]
        return result["printed"]

    def start(self, code):
        """As `run`, without waiting for it to end."""
        self.page.evaluate(f"code => {{ ({_EXECUTE})(code); }}", code)

    def value(self, expression):
        printed = self.run(f"print(__import__('json').dumps(({expression}), default=str))")
        return json.loads(printed.splitlines()[-1])

    def cell(self, source):
        """Run a new cell, and return its output area."""
        index = self.page.evaluate(_RUN_CELL, source)
        output = self.page.locator(".jp-Notebook .jp-Cell").nth(index).locator(".jp-OutputArea")
        failures = output.locator('[data-mime-type="application/vnd.jupyter.stderr"]')
        assert "Traceback" not in "".join(failures.all_inner_texts()), output.inner_text()
        return output

    def show(self, source):
        """Run a new cell that shows a board."""
        output = self.cell(source)
        board = BoardView(output.locator(".cw").first)
        try:
            board.canvas.wait_for(state="attached")
        except PlaywrightTimeout:
            raise AssertionError(f"No board: {output.inner_text()} {self.errors}") from None
        board.scroll_into_view()
        board.rest()
        return board

    def set_screen(self, width, height, *, file_browser=None):
        """Resize the page. The file browser is open, as by default, except on a phone."""
        self.page.set_viewport_size({"width": width, "height": height})
        script = """async open => {
          const frames = async () => {
            for (let frame = 0; frame < 5; frame++) await new Promise(requestAnimationFrame);
          };
          await frames();
          if (open) jupyterapp.shell.expandLeft();
          else jupyterapp.shell.collapseLeft();
          await frames();
        }"""
        self.page.evaluate(script, width > 760 if file_browser is None else file_browser)

    def set_theme(self, theme):
        name = f"JupyterLab {theme.title()}"
        if self.page.locator("body").get_attribute("data-jp-theme-name") != name:
            self.command("apputils:change-theme", theme=name)
            expect(self.page.locator("body")).to_have_attribute("data-jp-theme-name", name)
            self.page.locator("#jupyterlab-splash").wait_for(state="detached")

    def reload(self):
        self.command("docmanager:save")
        self.page.reload()
        self.wait_for_kernel()

    def restart_kernel(self):
        self.page.evaluate(f"() => {_PANEL}.sessionContext.restartKernel()")
        self.run("from castle_widget import *")

    def _note_error(self, error):
        # The bundle is loaded from a blob. JupyterLab's own errors are not under test.
        if "blob:" in (error.stack or ""):
            self.errors.append(error.stack)


@contextmanager
def lab_server():
    """Yields the address of an empty notebook, and the folder that it is in."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as temporary:
        home = Path(temporary)
        folder = home / "notebooks"
        _write_json(folder / "test.ipynb", _NOTEBOOK)
        for plugin, settings in _SETTINGS.items():
            _write_json(home / f"settings/@jupyterlab/{plugin}.jupyterlab-settings", settings)
        token = secrets.token_hex(16)
        homes = {
            "JUPYTERLAB_SETTINGS_DIR": str(home / "settings"),
            "CASTLE_WIDGET_HOME": str(home / "kept"),
        }
        with serving(folder, _server_arguments(token), **homes) as address:
            yield f"{address}/lab/tree/test.ipynb?token={token}", folder


@contextmanager
def lab_in(browser, **page_options):
    options = {"viewport": dict(zip(("width", "height"), LAPTOP, strict=True)), **page_options}
    with lab_server() as (url, folder), browser.new_context(**options) as context:
        yield Lab(context.new_page(), url, folder)


@contextmanager
def open_lab(**page_options):
    """For scripts: a browser and a JupyterLab of their own."""
    with (
        sync_playwright() as playwright,
        launch_chromium(playwright) as browser,
        lab_in(browser, **page_options) as lab,
    ):
        yield lab


def _server_arguments(token):
    return [
        *("jupyterlab", "--no-browser", "--allow-root"),
        *("--ip=127.0.0.1", "--port={port}", "--ServerApp.port_retries=0"),
        *(f"--IdentityProvider.token={token}", "--expose-app-in-browser"),
        *("--LabApp.extension_manager=readonly", "--LabApp.news_url=None"),
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    ]


def _write_json(path, value):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(value), encoding="utf-8")
