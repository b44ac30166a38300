"""The Python that runs in the student's browser: Pyodide, with castle-widget ready to import."""

import hashlib
import json
import subprocess
import sys
import tarfile
from collections.abc import Set
from importlib.metadata import distributions
from pathlib import Path
from shutil import which

from jupyterlite_pyodide_kernel.constants import (
    PYODIDE_CDN_URL,
    PYODIDE_LOCK,
    PYODIDE_PYTHON_VERSION,
    PYODIDE_VERSION,
)
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name, parse_wheel_filename

PROJECT = Path(__file__).resolve().parent.parent

# What JupyterLite's kernel installs as it starts, and would otherwise fetch from a CDN.
_KERNEL_NEEDS = ("micropip", "ipython", "jedi", "comm")

# These hold only JavaScript, which the site serves by other means.
_FRONT_ENDS = ("jupyterlab-widgets", "widgetsnbextension")

_RUNTIME_FILES = (
    "pyodide.mjs",
    "pyodide.asm.mjs",
    "pyodide.asm.wasm",
    "python_stdlib.zip",
    PYODIDE_LOCK,
)


def run(*command: str | Path, cwd: Path, stdin: str | None = None) -> str:
    """A program's output. Its errors go straight to the user."""
    return subprocess.run(
        command, cwd=cwd, input=stdin, stdout=subprocess.PIPE, text=True, check=True
    ).stdout


def assemble_pyodide(folder: Path, scratch: Path) -> None:
    """Fill the folder with the runtime, the wheels, and the lock file that maps imports to them."""
    folder.mkdir(parents=True)
    _fetch_runtime(folder, scratch)
    _fetch_wheels(folder)
    _add_wheels_to_lock(folder)


def _fetch_runtime(folder: Path, scratch: Path) -> None:
    npm = which("npm")
    if npm is None:
        raise SystemExit("Building the site needs npm, to fetch Pyodide. Install Node.js first.")
    run(npm, "pack", "--loglevel=error", f"pyodide@{PYODIDE_VERSION}", cwd=scratch)
    with tarfile.open(scratch / f"pyodide-{PYODIDE_VERSION}.tgz") as archive:
        for name in _RUNTIME_FILES:
            member = archive.extractfile(f"package/{name}")
            assert member is not None, f"{name} is a plain file"
            (folder / name).write_bytes(member.read())


def _fetch_wheels(folder: Path) -> None:
    # pip reads markers as they apply to this computer, so uv chooses the versions.
    pins = run(
        *(sys.executable, "-m", "uv", "pip", "compile", "--quiet", "--no-header", "--no-annotate"),
        *("--python-platform=wasm32-pyodide2025", f"--python-version={PYODIDE_PYTHON_VERSION}"),
        *("--python", sys.executable, "pyproject.toml", "-"),
        cwd=PROJECT,
        stdin="\n".join(_KERNEL_NEEDS),
    ).split()
    pip = sys.executable, "-m", "pip", "--quiet"
    pure = "--platform=any", f"--python-version={PYODIDE_PYTHON_VERSION}"
    run(*pip, "download", "--no-deps", "--only-binary=:all:", *pure, *pins, cwd=folder)
    run(*pip, "wheel", "--no-deps", PROJECT, cwd=folder)


def _add_wheels_to_lock(folder: Path) -> None:
    # The pyodide-lock library would do this, but its version 0.1 refuses Pyodide's own lock file.
    lock = json.loads((folder / PYODIDE_LOCK).read_bytes())
    # Pyodide's other packages, such as Matplotlib, are fetched if a notebook imports them.
    for package in lock["packages"].values():
        package["file_name"] = f"{PYODIDE_CDN_URL}/{package['file_name']}"
    wheels = {parse_wheel_filename(wheel.name)[0]: wheel for wheel in folder.glob("*.whl")}
    loadable = wheels.keys() - _FRONT_ENDS
    for name, wheel in wheels.items():
        lock["packages"][name] = _lock_entry(name, wheel, loadable)
    (folder / PYODIDE_LOCK).write_text(json.dumps(lock))


def _lock_entry(name: str, wheel: Path, loadable: Set[str]) -> dict[str, object]:
    (distribution,) = distributions(path=[str(wheel)])
    needs = {
        canonicalize_name(requirement.name)
        for requirement in map(Requirement, distribution.requires or ())
        if "extra" not in str(requirement.marker)
    }
    modules = {
        Path(file.parts[0]).stem for file in distribution.files or () if file.suffix == ".py"
    }
    return {
        "name": name,
        "version": distribution.version,
        "file_name": wheel.name,
        "sha256": hashlib.sha256(wheel.read_bytes()).hexdigest(),
        "package_type": "package",
        "install_dir": "site",
        "imports": sorted(modules),
        "depends": sorted(needs & loadable),
    }
