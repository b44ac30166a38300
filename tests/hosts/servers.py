"""Each host, started on loopback with one notebook, and that notebook opened and run."""

import secrets
from contextlib import contextmanager

import nbformat

from tests.browser.server import START_SECONDS, serving


def write_notebook(path, cells):
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, cells)))
    notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
    nbformat.write(notebook, path)


def run_cells(page, count=None):
    """Run the notebook, or its first so many cells."""
    page.wait_for_function(
        "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel?.status == 'idle'",
        timeout=START_SECONDS * 1000,
    )
    if count:
        page.evaluate("n => jupyterapp.shell.currentWidget.content.activeCellIndex = n", count)
    command = "notebook:run-all-above" if count else "notebook:run-all-cells"
    page.evaluate("command => jupyterapp.commands.execute(command).then(() => null)", command)


def _serving(folder, arguments, **environment):
    """The user's folder is "kept", beside the notebook, so that a test can look at it."""
    return serving(folder, arguments, CASTLE_WIDGET_HOME=str(folder / "kept"), **environment)


@contextmanager
def notebook_7(page, folder, name):
    token = secrets.token_hex()
    arguments = ["notebook", "--no-browser", "--allow-root", "--ip=127.0.0.1", "--port={port}"]
    arguments += ["--JupyterNotebookApp.expose_app_in_browser=True"]
    with _serving(folder, arguments, JUPYTER_TOKEN=token) as address:
        page.goto(f"{address}/notebooks/{name}?token={token}")
        run_cells(page)
        yield


@contextmanager
def voila(page, folder, name):
    token = secrets.token_hex()
    arguments = ["voila", name, "--no-browser", "--Voila.ip=127.0.0.1", "--port={port}"]
    with _serving(folder, [*arguments, f"--token={token}"]) as address:
        page.goto(f"{address}/?token={token}")
        yield


@contextmanager
def marimo(page, folder, name):
    token = secrets.token_hex()
    arguments = ["marimo", "run", name, "--headless", "--host=127.0.0.1", "--port={port}"]
    arguments += [f"--token-password={token}"]
    with _serving(folder, arguments, MARIMO_SERVER_SKIP_UPDATE_CHECK="1") as address:
        page.goto(f"{address}/?access_token={token}")
        yield


def static_files(folder):
    return serving(folder, ["http.server", "--bind=127.0.0.1", "{port}"])
