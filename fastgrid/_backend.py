"""The selector: the one place that chooses between the compiled kernels and the pure-Python fallback."""

import os
import warnings
from functools import cache
from importlib import import_module
from types import ModuleType

from . import _kernels

_VARIABLE_KEY = "FASTGRID_BACKEND" if os.name == "nt" else b"FASTGRID_BACKEND"


def default_backend() -> str:
    """Name the backend that a call uses when it is given none.

    Returns
    -------
    str
        The one that `FASTGRID_BACKEND` names. Otherwise it is "compiled", or "python" with a warning if the kernels
        are not installed.

    Raises
    ------
    ValueError
        If the variable names no backend.
    ImportError
        If it names "compiled", and the kernels cannot be loaded.

    Examples
    --------
    >>> default_backend() in ("compiled", "python")
    True
    """
    name = os.environ.get("FASTGRID_BACKEND")
    return _checked(name, "FASTGRID_BACKEND") if name else _best_installed()


def resolve(backend: str | None) -> str:
    """The name of the backend that a `backend=` argument stands for."""
    if backend is not None:
        return _checked(backend, "backend")
    # `os.environ.get` raises and catches an error for a variable that is not set, which takes a fifth of a small call.
    # So look in the dict behind it, if there is one. C's `getenv` is as quick, but can race with another thread.
    variables = getattr(os.environ, "_data", None)
    return _best_installed() if variables is not None and _VARIABLE_KEY not in variables else default_backend()


@cache
def load(job: str, backend: str) -> ModuleType:
    """The module that does a job, such as "sweep" or "scan", on a resolved backend."""
    return _kernels.load(job) if backend == "compiled" else import_module(f"fastgrid._fallback.{job}")


def _checked(name: object, source: str) -> str:
    if not isinstance(name, str) or name not in ("compiled", "python"):
        raise ValueError(f"{source} must be 'compiled' or 'python', not {name!r}")
    if name == "compiled":
        _kernels.build_in_use()
    return name


@cache
def _best_installed() -> str:
    try:
        _kernels.build_in_use()
    except ImportError as error:
        message = f"{error}. Using the much slower pure-Python fallback; set FASTGRID_BACKEND=python to silence this"
        warnings.warn(message, RuntimeWarning, stacklevel=4)
        return "python"
    return "compiled"
