"""The selector: the one place that chooses between the compiled kernels and the pure-Python fallback."""

import os
import warnings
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
    return default_backend() if backend is None else _checked(backend, "backend")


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
        warnings.warn(message, RuntimeWarning, stacklevel=5)
        return "python"
    return "compiled"
