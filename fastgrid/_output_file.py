"""Write a file whole or not at all."""

import errno
import os
import stat
from pathlib import Path

_REPLACES_READ_ONLY_FILES = os.name != "nt"


def write_whole(name: str, data: str | bytes) -> None:
    """Write beside the file, then rename. A device or a pipe cannot be replaced, so it is written directly."""
    data = data.encode() if isinstance(data, str) else data
    try:
        if os.path.exists(name) and not os.path.isfile(name):
            Path(name).write_bytes(data)
        else:
            _replace(Path(os.path.realpath(name)), data)
    except OSError as error:
        raise OSError(error.errno, error.strerror, name) from None


def _replace(path: Path, data: bytes) -> None:
    # Refuse before there is a draft. It would take the file's mode, and Windows would then not delete it either.
    if not _REPLACES_READ_ONLY_FILES and path.exists() and not path.stat().st_mode & stat.S_IWUSR:
        raise PermissionError(errno.EACCES, "the file is read-only")
    draft = path.with_name(f".fastgrid-{os.urandom(6).hex()}.tmp")
    try:
        with draft.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if path.exists():
            draft.chmod(stat.S_IMODE(path.stat().st_mode))
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
