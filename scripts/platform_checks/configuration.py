"""The workflows and the wheel matrix, as far as they can be checked without running them."""

from .session import ROOT, Session, expect
from .tools import conda, python_tools

WHEEL_PLATFORMS = {
    ("linux", "x86_64"): ["manylinux_x86_64", "musllinux_x86_64"],
    ("linux", "aarch64"): ["manylinux_aarch64", "musllinux_aarch64"],
    ("macos", "x86_64"): ["macosx_x86_64"],
    ("macos", "arm64"): ["macosx_arm64"],
    ("windows", "AMD64"): ["win_amd64"],
}


def check_configuration(session: Session) -> str:
    """actionlint, shellcheck, and cibuildwheel's own reading of its settings."""
    linters, workflows = conda(session, "actionlint shellcheck") / "bin", sorted(ROOT.glob(".github/workflows/*.yml"))
    expect(workflows, "there are no workflows")
    session.run(linters / "actionlint", "-shellcheck", linters / "shellcheck", *workflows, cwd=ROOT)
    session.run(linters / "shellcheck", ROOT / ".ci/run")
    wheels = 0
    for (system, machine), platforms in WHEEL_PLATFORMS.items():
        options = ["--print-build-identifiers", "--platform", system, "--archs", machine]
        selected = set(session.run(python_tools(session) / "cibuildwheel", *options, cwd=ROOT).split())
        needed = {f"{python}-{platform}" for python in ("cp311", "cp315", "cp314t", "cp315t") for platform in platforms}
        expect(needed <= selected, f"cibuildwheel would leave out {', '.join(sorted(needed - selected))}")
        wheels += len(needed)
    return f"{len(workflows)} workflows pass actionlint; cibuildwheel selects all {wheels} builds"
