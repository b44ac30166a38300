"""Files are replaced only by their own kind, and no lock outlives its process."""

import errno
import sys

import pytest

from castle_widget import CastleError
from castle_widget.formats.files import locked, refuse_other_kind
from castle_widget.formats.json_text import read_json_object


@pytest.mark.parametrize("there", [b"words", b"{", b'{"other": 1}', b"\x89PNG\0\0\0"])
def test_a_file_of_another_kind_is_refused(there, tmp_path):
    (path := tmp_path / "a").write_bytes(there)
    with pytest.raises(CastleError, match="is not a list, and would be lost"):
        refuse_other_kind(path, "a list", lambda text: "list" in read_json_object(text))
    assert path.read_bytes() == there


@pytest.mark.skipif(sys.platform == "win32", reason="It stands in for a POSIX call.")
def test_a_file_system_with_no_flock_leaves_no_marker_that_holds_the_lock(tmp_path, monkeypatch):
    def refuse(*arguments):
        raise OSError(errno.ENOSYS, "Function not implemented")

    monkeypatch.setattr("fcntl.flock", refuse)
    # The first holder never lets go, as if it had been killed.
    with locked(path := tmp_path / "a"), locked(path, seconds=0):
        path.write_text("kept", encoding="utf-8")
    assert path.read_text(encoding="utf-8") == "kept"
