"""Windows without MSVC: clang in MSVC's mode takes the same flags and the same branches of the headers."""

import json
import re
import shutil
from pathlib import Path

from .artifacts import GENERATED_C, built_project, manylinux_wheel, unpacked_sdist, unpacked_wheel
from .session import ROOT, Session, expect, once
from .testing import run_tests
from .tools import conda, foreign_packages, python_tools, zig

WINE_HEADERS = Path("/usr/include/wine/wine")
# clang accepts all of these, even in MSVC's mode.
GNU_EXTENSIONS = ["vla", "pointer-arith", "gnu-empty-struct", "gnu-empty-initializer", "gnu-statement-expression"]
GNU_EXTENSIONS += ["zero-length-array", "gnu-case-range", "gnu-conditional-omitted-operand", "gnu-folding-constant"]
TRUNCATIONS = ["shift-count-overflow", "constant-conversion", "microsoft-enum-value"]
GNU_WORDS = re.compile(r"__builtin_\w+|__u?int128\w*|__attribute__|__asm__|__typeof__|__restrict__")
MSVC_TARGETS = {"x64": ["-D_M_X64"], "x64 with AVX2": ["-D_M_X64", "-D__AVX2__"], "arm64": ["-D_M_ARM64"]}
# Two symbols that MSVC's start-up code would supply. MinGW's, which is linked instead, has one under another name.
MSVC_RUNTIME = """
int _fltused;
__asm__(".globl __chkstk; __chkstk: jmp ___chkstk_ms");
"""
MSVC_FLAGS = """
import json, runpy
flags = runpy.run_path("setup.py")["flags"]
print(json.dumps({build: flags(build, "msvc") for build in ("portable", "avx2")}))
"""


def _compile(session: Session, source: Path, flags: list[str], python: Path, library: Path) -> None:
    """Build one .pyd. Wine's headers stand in for the Windows SDK."""
    expect(WINE_HEADERS.is_dir(), f"{WINE_HEADERS} is not installed; see --help")
    system = [zig(session).parent / "lib/include", WINE_HEADERS / "msvcrt", WINE_HEADERS / "windows"]
    objects = library.with_suffix(".obj")
    warnings = session.run(
        *(zig(session), "clang", "--driver-mode=cl", "--target=x86_64-pc-windows-msvc", "/c", "/GS-", "/Zl", "/X"),
        *flags,
        *(f"-imsvc{folder}" for folder in system),
        *(f"-I{folder}" for folder in (python / "include", built_project(session) / "src/common")),
        *("-D_UCRT", "-DNDEBUG", "-DPy_LIMITED_API=0x030B0000", "-DFASTGRID_HAS_AVX2_BUILD"),
        *(f"-Werror={name}" for name in [*GNU_EXTENSIONS, *TRUNCATIONS]),
        *("-Wshorten-64-to-32", f"/Fo{objects}", "--", source),
    )
    # Cython infers `long` from an integer literal, and here that has 32 bits.
    narrowed = re.findall(r".*loses integer precision: .* to '(?:unsigned )?long'.*\n.*__pyx_[vt]_.*", warnings)
    expect(not narrowed, "\n".join(["a 64-bit value is stored in a long:", *narrowed]))
    runtime = session.work / "msvc_runtime.c"
    runtime.write_text(MSVC_RUNTIME)
    link: list[str | Path] = ["cc", "-target", "x86_64-windows-gnu", "-shared", "-s", f"-L{python}/libs", "-lpython3"]
    session.run(
        zig(session), *link, objects, runtime, "-o", library, env={"ZIG_GLOBAL_CACHE_DIR": session.cache / "zig"}
    )


@once
def _windows_python(session: Session) -> Path:
    """The prefix of Windows' own Python."""
    prefix = conda(session, "python=3.11", "win-64")
    shutil.rmtree(prefix / "lib", ignore_errors=True)  # pip lands here, and Wine could take it for Lib
    session.run("wine", prefix / "python.exe", "-V", env=_wine_settings(session))  # sets Wine up, for one step alone
    return prefix


def _wine_settings(session: Session) -> dict[str, str]:
    return {"WINEPREFIX": str(session.cache / "wine"), "WINEDEBUG": "-all", "WINEDLLOVERRIDES": "mscoree,mshtml="}


def _under_wine(session: Session, installed: Path) -> tuple[list[str | Path], dict[str, str]]:
    """The command and the variables that run Python with the fastgrid in a folder."""
    prefix = _windows_python(session)
    # NumPy 2 calls C library functions that Wine 8 lacks.
    packages = foreign_packages(session, "x86_64-pc-windows-msvc", "numpy<2")
    paths = {"PYTHONPATH": f"Z:{installed};Z:{packages}", "WINEPATH": f"Z:{prefix}/Library/bin"}
    return ["wine", prefix / "python.exe"], _wine_settings(session) | paths


def check_under_wine(session: Session) -> str:
    """Compile with clang in MSVC's mode, and run the parity tests on Windows' own Python under Wine."""
    prefix, project = _windows_python(session), built_project(session)
    installed = unpacked_wheel(manylinux_wheel(session), session.work / "windows")
    flags = json.loads(session.run(python_tools(session) / "python", "-c", MSVC_FLAGS, cwd=project))
    for library in sorted(installed.rglob("*.abi3.so")):
        module = library.relative_to(installed).with_suffix("")
        source, build = project / GENERATED_C / module.with_suffix(".c"), module.parts[2]
        _compile(session, source, flags[build], prefix, installed / module.with_suffix(".pyd"))

    python, wine = _under_wine(session, installed)
    fastest = run_tests(session, python, "avx2|sse2", env=wine)
    return f"{fastest}; {run_tests(session, python, 'sse2', env=wine | {'FASTGRID_SIMD': 'portable'})}"


def check_files_under_wine(session: Session) -> str:
    """What differs on Windows about files: the command expands wildcards, and a read-only file cannot be replaced."""
    project, folder = unpacked_sdist(session, "windows-files"), session.work / "windows-folder"
    python, wine = _under_wine(session, project)
    command, wine = [*python, "-m", "fastgrid"], wine | {"FASTGRID_BACKEND": "python"}
    folder.mkdir()
    for name in ("one.txt", "two.txt"):
        shutil.copy(project / "examples/puzzle.txt", folder / name)
    report = session.run(*command, "words", "--json", "*.txt", cwd=folder, env=wine)
    expect(report.count('"matches"') == 2, f"*.txt did not stand for both puzzles:\n{report}")

    picture = folder / "kept.svg"
    picture.write_text("kept")
    picture.chmod(0o444)
    refusal = session.run(*command, "tiles", "deal", "2x2", "--svg", picture.name, cwd=folder, env=wine, must_fail=True)
    expect("kept.svg" in refusal and picture.read_text() == "kept", f"a read-only picture gave:\n{refusal}")
    expect(len(list(folder.iterdir())) == 3, "writing onto a read-only file left a draft behind")
    return "wildcards are expanded; a read-only picture is refused, and no draft is left"


def check_msvc_dialect(session: Session) -> str:
    """Nothing that only gcc and clang know is left where MSVC would read it."""
    headers = sorted(ROOT.glob("src/*/*.h"))
    text = session.work / "headers.c"
    text.write_text(re.sub(r"(?m)^#include .*", "", "\n".join(header.read_text() for header in headers)))
    for target, macros in MSVC_TARGETS.items():
        seen = session.run("gcc", "-E", "-dD", "-undef", "-D_MSC_VER=1930", "-DFASTGRID_HAS_AVX2_BUILD", *macros, text)
        found = GNU_WORDS.findall(seen)
        expect(not found, f"MSVC for {target} would meet {', '.join(sorted(set(found)))} in the headers")
    kernels = sorted([*ROOT.glob("src/*/*.pyx"), *ROOT.glob("src/*/*.pxd")])
    for kernel in kernels:
        code = re.sub(r'(?s:""".*?""")|#.*', "", kernel.read_text(encoding="utf-8"))
        found = GNU_WORDS.findall(code) + re.findall(r"\blong\b", re.sub(r'".*?"|long long|cpython\.long', "", code))
        expect(not found, f"{kernel.relative_to(ROOT)} uses {', '.join(sorted(set(found)))}")
    return f"{len(headers)} headers as {len(MSVC_TARGETS)} targets see them, and {len(kernels)} Cython files"
