"""Each host, started on loopback with one notebook, and that notebook opened and run."""

import os
import secrets
import socket
import subprocess
import sys
import time
from contextlib import contextmanager

import nbformat

START_SECONDS = 180


def write_notebook(path, cells):
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, cells)))
    notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
    nbformat.write(notebook, path)


@contextmanager
def serving(folder, arguments, **environment):
    """Run `python -m ARGUMENTS` with "{port}" filled in, and give its address once it listens."""
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    homes = ["JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR"]
    homes += ["XDG_CONFIG_HOME", "XDG_STATE_HOME", "XDG_CACHE_HOME"]
    private = {name: str(folder / ".home" / name) for name in homes}
    command = [sys.executable, "-m", *(word.format(port=port) for word in arguments)]
    server = subprocess.Popen(command, cwd=folder, env=os.environ | private | environment)
    try:
        _await_listening(server, port)
        yield f"http://127.0.0.1:{port}"
    finally:
        server.terminate()
        try:
            server.wait(30)
        except subprocess.TimeoutExpired:
            server.kill()


def _await_listening(server, port):
    deadline = time.monotonic() + START_SECONDS
    while server.poll() is None and time.monotonic() < deadline:
        with socket.socket() as probe:
            if probe.connect_ex(("127.0.0.1", port)) == 0:
                return
        time.sleep(0.1)
    raise RuntimeError(f"{server.args} did not start.")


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


@contextmanager
def notebook_7(page, folder, name):
    token = secrets.token_hex()
    arguments = ["notebook", "--no-browser", "--allow-root", "--ip=127.0.0.1", "--port={port}"]
    arguments += ["--JupyterNotebookApp.expose_app_in_browser=True"]
    with serving(folder, arguments, JUPYTER_TOKEN=token) as address:
        page.goto(f"{address}/notebooks/{name}?token={token}")
        run_cells(page)
        yield


@contextmanager
def voila(page, folder, name):
    token = secrets.token_hex()
    arguments = ["voila", name, "--no-browser", "--Voila.ip=127.0.0.1", "--port={port}"]
    with serving(folder, [*arguments, f"--token={token}"]) as address:
        page.goto(f"{address}/?token={token}")
        yield


@contextmanager
def marimo(page, folder, name):
    token = secrets.token_hex()
    arguments = ["marimo", "run", name, "--headless", "--host=127.0.0.1", "--port={port}"]
    arguments += [f"--token-password={token}"]
    with serving(folder, arguments, MARIMO_SERVER_SKIP_UPDATE_CHECK="1") as address:
        page.goto(f"{address}/?access_token={token}")
        yield


def static_files(folder):
    return serving(folder, ["http.server", "--bind=127.0.0.1", "{port}"])
