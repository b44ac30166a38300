"""What users install works away from the checkout, with no Node and no C compiler."""

import os
import shutil
import subprocess
import sys
import tarfile
import venv
import zipfile
from pathlib import Path

import pytest

PROJECT = Path(__file__).parents[1]

USES_EVERY_DATA_FILE = """
import castle_widget as castle
from castle_widget.solver.engines import INTERPRETED, best_engine

board = castle.CastleWidget()
assert "export" in board._esm and ".cw" in board._css
board.game.play(board.game.legal_moves[0])
assert board.ply == 1 and castle.course().steps
assert best_engine() is not INTERPRETED
assert castle.solve(castle.Game(deal=99)).verdict == "winnable"
print(castle.__file__)
"""


def run(*command, cwd, **environment):
    inherited = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    done = subprocess.run(
        command, cwd=cwd, env=inherited | environment, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout.strip()


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    """Built by way of the source distribution, so that one must be whole too."""
    folder = tmp_path_factory.mktemp("dist")
    build = sys.executable, "-m", "hatchling", "build", "--directory", folder, "--target"
    run(*build, "sdist", cwd=PROJECT)
    with tarfile.open(next(folder.glob("*.tar.gz"))) as source:
        source.extractall(folder / "source", filter="data")
    run(*build, "wheel", cwd=next((folder / "source").iterdir()))
    return next(folder.glob("*.whl"))


def test_the_wheel_is_pure_and_holds_the_package_and_nothing_else(wheel):
    assert wheel.name.endswith("-py3-none-any.whl")
    with zipfile.ZipFile(wheel) as archive:
        packed = {name for name in archive.namelist() if ".dist-info/" not in name}
    assert packed == {
        path.relative_to(PROJECT).as_posix()
        for path in (PROJECT / "castle_widget").rglob("*")
        if path.is_file() and "__pycache__" not in path.parts
    }
    needed = {"py.typed", "board.js", "replay.js", "trace.js", "kernels.wasm"}
    assert needed <= {Path(name).name for name in packed}


def test_the_wheel_works_outside_the_checkout(wheel, tmp_path):
    shutil.unpack_archive(wheel, tmp_path / "site", "zip")
    script = sys.executable, "-c", USES_EVERY_DATA_FILE
    found = run(*script, cwd=tmp_path, PYTHONPATH=str(tmp_path / "site"), PATH="")
    assert Path(found).is_relative_to(tmp_path)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("platform", "python"),
    [
        ("x86_64-pc-windows-msvc", "3.13"),
        ("aarch64-pc-windows-msvc", "3.13"),
        ("aarch64-apple-darwin", "3.13"),
        ("x86_64-apple-darwin", "3.11"),
        ("x86_64-apple-darwin", "3.14"),
        ("x86_64-manylinux_2_28", "3.11"),
        ("aarch64-manylinux_2_28", "3.14"),
    ],
)
def test_the_versions_that_pip_would_choose_have_wheels(platform, python, tmp_path):
    """pip takes the newest version even if it must be built, so that one is what needs a wheel."""
    resolve = sys.executable, "-m", "uv", "pip", "compile", "--quiet", "--no-header"
    resolve += "--no-annotate", "--python", sys.executable
    resolve += f"--python-platform={platform}", f"--python-version={python}"
    newest = run(*resolve, "--extra=pictures", "pyproject.toml", cwd=PROJECT)
    (tmp_path / "newest.txt").write_text(newest)
    wheels = run(*resolve, "--only-binary=:all:", "newest.txt", cwd=tmp_path)
    assert wheels == newest
    assert "wasmtime==" in newest


@pytest.mark.slow
@pytest.mark.parametrize("source", ["wheel", "git"])
def test_pip_installs_it_with_no_node_and_no_compiler(source, wheel, tmp_path):
    venv.create(tmp_path / "env", with_pip=True)
    programs = tmp_path / "env" / "bin"
    (programs / "git").symlink_to(shutil.which("git"))

    def bare(program, *arguments):
        return run(programs / program, *arguments, cwd=tmp_path, PATH=str(programs), CC="absent")

    bare("pip", "install", wheel if source == "wheel" else f"git+{PROJECT.as_uri()}")
    assert Path(bare("python", "-c", USES_EVERY_DATA_FILE)).is_relative_to(tmp_path)
    assert ": KD 3D JS 8C JC 6C" in bare("castle", "deal", "beleaguered castle", "99")
