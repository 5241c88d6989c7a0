"""The selector: the one place that chooses between the compiled kernels and the pure-Python fallback."""

import os
import warnings
from collections.abc import Callable
from functools import cache
from importlib import import_module
from types import ModuleType

from . import _kernels


def default_backend() -> str:
    """The backend in force: the one that `FASTGRID_BACKEND` names, else "compiled" if it is installed.

    >>> default_backend() in ("compiled", "python")
    True
    """
    name = os.environ.get("FASTGRID_BACKEND")
    return _checked(name, "FASTGRID_BACKEND") if name else _best_installed()


def resolve(backend: str | None) -> str:
    """The name of the backend that a `backend=` argument stands for."""
    if backend is not None:
        return _checked(backend, "backend")
    return default_backend() if _quick_check()() else "compiled"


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
def _quick_check() -> Callable[[], bool]:
    """Tells whether the default may be other than "compiled". `os.environ` would take a fifth of a small call."""
    try:
        return _kernels.cpu().backend_is_named  # type: ignore[no-any-return]
    except ImportError:
        return lambda: True


@cache
def _best_installed() -> str:
    try:
        _kernels.build_in_use()
    except ImportError as error:
        message = f"{error}. Using the much slower pure-Python fallback; set FASTGRID_BACKEND=python to silence this"
        warnings.warn(message, RuntimeWarning, stacklevel=5)
        return "python"
    return "compiled"
