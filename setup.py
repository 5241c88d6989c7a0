"""Builds the Cython package in src/ once for each instruction set, as fastgrid._kernels.<build>.

FASTGRID_NO_EXTENSIONS=1  builds the pure-Python fallback alone
FASTGRID_SANITIZE=1       adds AddressSanitizer, UBSan and Cython's bounds checks
"""

import os
import re
import shutil
import sys
import sysconfig
from pathlib import Path

from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext
from setuptools.command.build_py import build_py
from setuptools.errors import CompileError

SOURCE = Path("src")
SOURCE_SUFFIXES = (".pyx", ".pxd", ".h")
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


def write_if_changed(path: Path, content: bytes) -> None:
    """Cython and setuptools go by dates, so a file must keep its date for as long as it keeps its content."""
    if not path.exists() or path.read_bytes() != content:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)


def stage() -> None:
    """Mirror src/ under each build's package name, so that its relative cimports stay within that build."""
    directives, wanted = STAGE / "directives", repr(DIRECTIVES).encode()
    if directives.exists() and directives.read_bytes() != wanted:  # Cython would keep the C that the old ones gave
        shutil.rmtree(STAGE)
    write_if_changed(directives, wanted)
    copies = {
        STAGE / "fastgrid" / "_kernels" / build / original.relative_to(SOURCE): original.read_bytes()
        for build in builds()
        for original in SOURCE.rglob("*")
        if original.suffix in SOURCE_SUFFIXES
    }
    for leftover in {path for path in STAGE.rglob("*") if path.suffix in SOURCE_SUFFIXES} - copies.keys():
        leftover.unlink()
    # Unless the folders are packages, Cython cannot follow a relative cimport, and misses that a .pxd has changed.
    packages = {folder / "__init__.py": b"" for copy in copies for folder in copy.parents if STAGE in folder.parents}
    for path, content in (copies | packages).items():
        write_if_changed(path, content)


def count_references_to_constants(generated: Path) -> None:
    """In the headers of Python 3.12 and 3.13, Py_RETURN_TRUE and its like add no reference, even for the stable ABI.

    Python 3.11 needs one, so a wheel that was built with those headers would crash there after some thousands of calls.
    """
    code = generated.read_bytes()
    for constant in (b"True", b"False", b"None", b"NotImplemented"):
        code = code.replace(b"Py_RETURN_%b;" % constant.upper(), b"return Py_NewRef(Py_%b);" % constant)
    write_if_changed(generated, code)


class BuildKernels(build_ext):
    """Cythonizes and compiles what has changed, on every core, and says what to do if that fails."""

    def run(self) -> None:
        self.parallel = self.parallel or min(os.cpu_count() or 1, 32)
        try:
            super().run()
        except Exception as error:  # Cython, setuptools and the operating system share no narrower class
            raise CompileError(f"fastgrid's kernels did not compile: {error}\n{ADVICE}") from error

    def build_extensions(self) -> None:
        from Cython.Build import cythonize

        if self.compiler.compiler_type == "msvc" and not self.compiler.initialized:
            self.compiler.initialize()  # now, or every thread would look for Visual Studio at once
        stage()
        names = [extension.name for extension in self.extensions]
        cythonize(
            [Extension(name, [staged_path(name, ".c" if name == CYTHON_SUPPORT else ".pyx")]) for name in names],
            nthreads=self.parallel,
            force=self.force,
            include_path=[str(STAGE)],
            compiler_directives=DIRECTIVES,
            shared_utility_qualified_name=CYTHON_SUPPORT,
        )
        for name in names:
            count_references_to_constants(Path(staged_path(name, ".c")))
        # A library is reused while it is newer than what it depends on, so the flags are kept in such a file.
        by_build = {build: flags(build, self.compiler.compiler_type) for build in builds()}
        toolchain = Path(self.build_temp, "toolchain")
        write_if_changed(toolchain, repr([by_build, link_flags(), *map(os.getenv, TOOLCHAIN_VARIABLES)]).encode())
        depends = [str(path) for path in (toolchain, *STAGE.rglob("*.h"))]
        for extension in self.extensions:
            extension.depends = depends
            extension.extra_compile_args = by_build[extension.name.split(".")[2]]
            extension.extra_link_args = link_flags()
        super().build_extensions()

    def get_ext_filename(self, fullname: str) -> str:
        """Python 3.15 would end a library in .abi3-x86_64-linux-gnu.so, which older ones do not look for."""
        return re.sub(r"\.abi3-[^.]+\.so$", ".abi3.so", super().get_ext_filename(fullname))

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
