"""A server of our own on loopback, which reads and writes none of the user's settings."""

import os
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

START_SECONDS = 180

_HOMES = (
    "JUPYTER_CONFIG_DIR",
    "JUPYTER_DATA_DIR",
    "JUPYTER_RUNTIME_DIR",
    "JUPYTERLAB_SETTINGS_DIR",
    "JUPYTERLAB_WORKSPACES_DIR",
    "IPYTHONDIR",
    "XDG_CONFIG_HOME",
    "XDG_STATE_HOME",
    "CASTLE_WIDGET_HOME",
)


@contextmanager
def serving(folder, arguments, *, log=None, **environment):
    """Run `python -m ARGUMENTS` with "{port}" filled in, and give its address once it listens."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    command = [sys.executable, "-m", *(word.format(port=port) for word in arguments)]
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
        private = os.environ | {name: str(Path(home, name)) for name in _HOMES} | environment
        log = log or Path(home, "server.log")
        with log.open("w") as file:
            server = subprocess.Popen(command, cwd=folder, env=private, stdout=file, stderr=file)
        try:
            _await_listening(server, port, log)
            yield f"http://127.0.0.1:{port}"
        finally:
            server.terminate()
            try:
                server.wait(20)
            except subprocess.TimeoutExpired:
                server.kill()


def _await_listening(server, port, log):
    deadline = time.monotonic() + START_SECONDS
    while server.poll() is None and time.monotonic() < deadline:
        with socket.socket() as probe:
            if probe.connect_ex(("127.0.0.1", port)) == 0:
                return
        time.sleep(0.1)
    raise RuntimeError(f"The server did not start:\n{log.read_text()}")
