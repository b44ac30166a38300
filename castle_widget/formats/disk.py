from ..model.errors import prefixed as naming_file
from .files import FileError, FilePath, MissingFileError, as_path, explaining_failure, read_file

__all__ = [
    "FileError",
    "FilePath",
    "MissingFileError",
    "as_path",
    "explaining_failure",
    "naming_file",
    "read_file",
]
