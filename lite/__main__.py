"""Build a static JupyterLite site with castle-widget, its course and its notebooks in it."""

import argparse
import json
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from .kernel import PROJECT, assemble_pyodide, run

_SITE_MARK = ".castle-site"
"""Marks a folder as one that this command made, and so may replace."""

_KERNELSPEC = {"name": "python", "display_name": "Python (Pyodide)", "language": "python"}
_KERNEL_EXTENSION = Path(sys.prefix, "share/jupyter/labextensions/@jupyterlite")

# Builds of these for the browser are only on Pyodide's own server.
_IMPORT_FROM_ELSEWHERE = re.compile(r"\b(?:import|from) (?:numpy|pandas|matplotlib|gymnasium)\b")


def build_site(out: Path, extra: Path | None, scratch: Path) -> None:
    """Build in `scratch`, so that a failure leaves an earlier site as it was."""
    _gather_files(scratch / "files", extra)
    pyodide = scratch / "static" / "pyodide"
    assemble_pyodide(pyodide, scratch)
    # The browser's half of each widget library comes from the same wheel as the kernel's half.
    extensions = [
        _KERNEL_EXTENSION / "pyodide-kernel-extension",
        Path(__file__).resolve().parent / "extension",
        *pyodide.glob("anywidget-*.whl"),
        *pyodide.glob("jupyterlab_widgets-*.whl"),
    ]
    settings = {
        "federated_extensions": list(map(str, extensions)),
        "ignore_sys_prefix": ["federated_extensions"],
        "no_sourcemaps": True,
        "output_dir": "site",
    }
    (scratch / "jupyter_lite_config.json").write_text(json.dumps({"LiteBuildConfig": settings}))
    # Scripts, the tests among them, can then drive the page.
    page = {"jupyter-lite-schema-version": 0, "jupyter-config-data": {"exposeAppInBrowser": True}}
    (scratch / "jupyter-lite.json").write_text(json.dumps(page))
    run(sys.executable, "-m", "jupyterlite_core", "build", cwd=scratch)
    (scratch / "site" / _SITE_MARK).touch()
    if out.exists():
        shutil.rmtree(out)
    out.parent.mkdir(parents=True, exist_ok=True)
    shutil.move(scratch / "site", out)


def _gather_files(folder: Path, extra: Path | None) -> None:
    hidden = shutil.ignore_patterns(".*", "__pycache__")
    shutil.copytree(PROJECT / "examples", folder, ignore=hidden)
    _leave_out_heavy_examples(folder)
    if extra:
        shutil.copytree(extra, folder, ignore=hidden, dirs_exist_ok=True)
    # A notebook that names another kernel would open with a question.
    for path in folder.rglob("*.ipynb"):
        try:
            notebook = json.loads(path.read_bytes())
            notebook["metadata"]["kernelspec"] = _KERNELSPEC
        except (ValueError, LookupError, TypeError):
            raise SystemExit(f"{path.relative_to(folder)} cannot be read as a notebook.") from None
        path.write_text(json.dumps(notebook))


def _leave_out_heavy_examples(folder: Path) -> None:
    """Delete the examples that the site's own packages cannot run, and unlink them in the rest."""
    texts = {path: path.read_text(encoding="utf-8") for path in folder.glob("*.ipynb")}
    heavy = [path for path, text in texts.items() if _IMPORT_FROM_ELSEWHERE.search(text)]
    for path, text in texts.items():
        for other in heavy:
            link = rf"\[([^][]*)\]\({re.escape(other.name)}\)"
            text = re.sub(link, r"\1 (which needs castle-widget installed on a computer)", text)
        path.write_text(text, encoding="utf-8")
    for path in heavy:
        path.unlink()


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m lite", description=__doc__)
    parser.add_argument(
        "--out", type=Path, default=PROJECT / "build" / "lite", metavar="FOLDER", help="the site"
    )
    parser.add_argument(
        "--files", type=Path, metavar="FOLDER", help="a folder to add, all of which is public"
    )
    options = parser.parse_args()
    if options.files and not options.files.is_dir():
        parser.error(f"{options.files} is not a folder.")
    if options.out.exists() and not (options.out / _SITE_MARK).exists():
        parser.error(f"{options.out} exists and is not an earlier site. Name a new folder.")
    with tempfile.TemporaryDirectory() as scratch:
        try:
            build_site(options.out, options.files, Path(scratch))
        except subprocess.CalledProcessError:
            raise SystemExit("The site was not built: see the error above.") from None
    print(f"The site is in {options.out}. To try it:")
    print(f"  python -m http.server --bind 127.0.0.1 --directory {options.out}")


if __name__ == "__main__":
    main()
