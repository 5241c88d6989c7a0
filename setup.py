"""Builds the Cython package in src/ once for each instruction set, as fastgrid._kernels.<build>.

FASTGRID_NO_EXTENSIONS=1  builds the pure-Python fallback alone
FASTGRID_SANITIZE=1       adds AddressSanitizer, UBSan and Cython's bounds checks
"""

import hashlib
import os
import sys
import sysconfig
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext
from setuptools.command.build_py import build_py
from setuptools.errors import CompileError

SOURCE = Path("src")
STAGE = Path("build", "cython")
# Cython writes its memoryview and argument-parsing code once, into this module, instead of into every one.
CYTHON_SUPPORT = "fastgrid._kernels.portable.common.cython_support"
SANITIZE = os.environ.get("FASTGRID_SANITIZE") == "1"
STABLE_ABI = not sysconfig.get_config_var("Py_GIL_DISABLED")
TOOLCHAIN_VARIABLES = ["CC", "CFLAGS", "CPPFLAGS", "LDSHARED", "LDFLAGS", "ARCHFLAGS", "MACOSX_DEPLOYMENT_TARGET"]
ADVICE = "Set FASTGRID_NO_EXTENSIONS=1 to install the much slower pure-Python fallback alone."

DIRECTIVES = {
    "language_level": 3,
    "boundscheck": SANITIZE,
    "wraparound": False,
    "initializedcheck": False,
    "cdivision": True,
    "cpow": True,
    "auto_pickle": False,
    "binding": False,
    "freethreading_compatible": True,
}


def builds() -> list[str]:
    """Only x86-64 has a second build. A universal macOS binary has the portable one alone."""
    target = (sys.platform == "darwin" and os.environ.get("ARCHFLAGS", "").strip()) or sysconfig.get_platform()
    is_x86_64 = target.endswith(("x86_64", "amd64")) and "arm64" not in target and sys.maxsize > 2**32
    return ["portable", "avx2"] if is_x86_64 else ["portable"]


def extensions() -> list[Extension]:
    """One for each .pyx in each build. They are cythonized only when they are built."""
    if os.environ.get("FASTGRID_NO_EXTENSIONS") == "1":
        return []
    sources = sorted(SOURCE.rglob("*.pyx"))
    if not sources:
        raise SystemExit(f"The kernels' sources are missing from {SOURCE}/. {ADVICE}")
    modules = [".".join(source.relative_to(SOURCE).with_suffix("").parts) for source in sources]
    names = [CYTHON_SUPPORT, *(f"fastgrid._kernels.{build}.{module}" for build in builds() for module in modules)]
    macros: list[tuple[str, str | None]] = [("Py_LIMITED_API", "0x030B0000")] if STABLE_ABI else []
    if "avx2" in builds():
        macros.append(("FASTGRID_HAS_AVX2_BUILD", "1"))
    return [
        Extension(
            name,
            [staged_path(name, ".c")],
            include_dirs=[str(SOURCE / "common")],
            define_macros=macros,
            py_limited_api=STABLE_ABI,
        )
        for name in names
    ]


def flags(build: str, compiler_type: str) -> list[str]:
    """The compiler flags of one build."""
    if compiler_type == "msvc":
        return ["/O2", "/arch:AVX2"] if build == "avx2" else ["/O2"]
    # Fused multiply-adds would round costs differently from one CPU to the next.
    common = ["-ffp-contract=off", "-fno-math-errno", "-fno-strict-aliasing"]
    checks = ["-O1", "-g1", "-fsanitize=address,undefined", "-fno-sanitize-recover=all", "-fno-wrapv"]
    vectors = ["-mavx2", "-mbmi", "-mbmi2", "-mlzcnt", "-mpopcnt"] if build == "avx2" else []
    return common + (checks if SANITIZE else ["-O3", "-g0"]) + vectors


def link_flags() -> list[str]:
    # A small kernel may call nothing in libc, but auditwheel fails unless it can see which libc a library is for.
    name_libc = ["-Wl,--no-as-needed"] if sysconfig.get_platform().startswith("linux") else []
    return name_libc + (["-fsanitize=address,undefined"] if SANITIZE else [])


def staged_path(module: str, suffix: str) -> str:
    return STAGE.joinpath(*module.split(".")).as_posix() + suffix


def stage(build: str) -> dict[Path, bytes]:
    """Mirror src/ under the build's package name, so that its relative cimports stay within that build."""
    package, suffixes = STAGE / "fastgrid" / "_kernels" / build, (".pyx", ".pxd", ".h")
    originals = sorted(path for path in SOURCE.rglob("*") if path.suffix in suffixes)
    copies = {package / original.relative_to(SOURCE): original.read_bytes() for original in originals}
    for leftover in [path for path in package.rglob("*") if path.suffix in suffixes and path not in copies]:
        leftover.unlink()
    # Unless the folders are packages, Cython cannot follow a relative cimport, and misses that a .pxd has changed.
    folders = {folder for copy in copies for folder in copy.parents if STAGE in folder.parents}
    copies |= {folder / "__init__.py": b"" for folder in sorted(folders)}
    for copy, content in copies.items():
        if not copy.exists() or copy.read_bytes() != content:
            copy.parent.mkdir(parents=True, exist_ok=True)
            copy.write_bytes(content)
    return copies


@contextmanager
def changed(stamp: Path, inputs: object) -> Iterator[bool]:
    """Whether the inputs differ from those of the last block that finished under this stamp."""
    digest = hashlib.sha256(repr(inputs).encode()).hexdigest()
    differ = not stamp.exists() or stamp.read_text() != digest
    if differ:
        stamp.unlink(missing_ok=True)
    yield differ
    stamp.parent.mkdir(parents=True, exist_ok=True)
    stamp.write_text(digest)


class BuildKernels(build_ext):
    """Cythonizes and compiles what has changed, on every core, and says what to do if that fails."""

    def run(self) -> None:
        self.parallel = self.parallel or min(os.cpu_count() or 1, 32)
        try:
            super().run()
        except Exception as error:  # Cython, setuptools and the operating system share no narrower class
            raise CompileError(f"fastgrid's kernels did not compile: {error}\n{ADVICE}") from error

    def build_extensions(self) -> None:
        if self.compiler.compiler_type == "msvc" and not self.compiler.initialized:
            self.compiler.initialize()  # now, or every thread would look for Visual Studio at once
        copies = {copy: content for build in builds() for copy, content in stage(build).items()}
        self.generate_c(copies)
        for extension in self.extensions:
            extension.depends = [str(copy) for copy in copies if copy.suffix == ".h"]
            extension.extra_compile_args = flags(extension.name.split(".")[2], self.compiler.compiler_type)
            extension.extra_link_args = link_flags()
        # A library is reused while it is newer than its sources, which says nothing of changed flags.
        settings = [link_flags(), *(flags(build, self.compiler.compiler_type) for build in builds())]
        with changed(Path(self.build_temp, "settings"), [settings, *map(os.getenv, TOOLCHAIN_VARIABLES)]) as anew:
            self.force = self.force or anew
            super().build_extensions()

    def generate_c(self, copies: dict[Path, bytes]) -> None:
        import Cython
        from Cython.Build import cythonize

        modules = [
            Extension(each.name, [staged_path(each.name, ".c" if each.name == CYTHON_SUPPORT else ".pyx")])
            for each in self.extensions
        ]
        # Cython goes by dates, and its own .pxd files are new in every isolated build. So compare contents first.
        with (
            changed(STAGE / "settings", [Cython.__version__, DIRECTIVES]) as new_settings,
            changed(STAGE / "sources", copies) as new_sources,
        ):
            if self.force or new_settings or new_sources:
                cythonize(
                    modules,
                    nthreads=self.parallel,
                    force=self.force or new_settings,
                    include_path=[str(STAGE)],
                    compiler_directives=DIRECTIVES,
                    shared_utility_qualified_name=CYTHON_SUPPORT,
                )

    def get_source_files(self) -> list[str]:
        return []  # MANIFEST.in gives the sdist src/; the generated C stays out

    def copy_extensions_to_source(self) -> None:
        for extension in self.extensions:
            Path(*extension.name.split(".")[:-1]).mkdir(parents=True, exist_ok=True)
        super().copy_extensions_to_source()


class BuildPython(build_py):
    """Clears out what an earlier build left, or a module deleted since would still reach the wheel."""

    def run(self) -> None:
        kernels = set(map(Path, self.get_finalized_command("build_ext").get_outputs()))
        if Path(self.build_lib).resolve() != Path.cwd().resolve():  # never the sources themselves
            for path in list(Path(self.build_lib, "fastgrid").rglob("*")):
                if path.is_file() and path not in kernels:
                    path.unlink()
        super().run()


# The guard also keeps Cython's worker processes from starting builds of their own.
if __name__ == "__main__":
    kernels = extensions()
    setup(
        ext_modules=kernels,
        cmdclass={"build_ext": BuildKernels, "build_py": BuildPython},
        options={"bdist_wheel": {"py_limited_api": "cp311"}} if kernels and STABLE_ABI else {},
    )
