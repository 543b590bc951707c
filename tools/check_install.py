"""Before `make` installs anything: can the pins be installed here, and what will that download?

Usage: `check_install.py [TORCH]`. Python 3.6 can run this.
"""

import platform
import re
import sys

PYTHONS = ("3.11", "3.12", "3.13")
SYSTEMS = {
    ("Linux", "x86_64"): "Linux on x86-64",
    ("Linux", "aarch64"): "Linux on 64-bit ARM",
    ("Darwin", "arm64"): "macOS on Apple silicon",
}
OLDEST = {"Linux": ("glibc", "2.28"), "Darwin": ("macOS", "14")}  # that torch is built for


def numbers(version: str) -> tuple:
    return tuple(map(int, re.findall(r"\d+", version)))


def problem(python: str, system: str, machine: str, release: str) -> str:
    """Why the pins cannot be installed, or nothing. `release` is that of glibc or macOS."""
    if (system, machine) not in SYSTEMS:
        advice = " On Windows, use WSL." if system.startswith(("Windows", "MINGW", "MSYS")) else ""
        supported = ", ".join(SYSTEMS.values())
        return f"gardenpath runs on {supported}; this is {system} on {machine}.{advice}"
    name, oldest = OLDEST[system]
    if numbers(release) < numbers(oldest):
        return f"gardenpath's pins need {name} {oldest} or later; found: {release or 'none'}"
    if python not in PYTHONS:
        return (
            f"gardenpath's pins need Python {PYTHONS[0]} to {PYTHONS[-1]}, and this is {python}. "
            f"Install one and name it: make PYTHON=python{PYTHONS[-1]}"
        )
    return ""


def notice(system: str, torch_build: str) -> str:
    if system == "Linux" and torch_build != "cpu":
        return (
            "This downloads about 3 GB, nearly all of it torch's libraries for NVIDIA GPUs.\n"
            "Without such a GPU, press Ctrl-C and run `make TORCH=cpu`, which takes about 0.5 GB."
        )
    return "This downloads about 0.5 GB."


def main(torch_build: str = "") -> None:
    python, system = ".".join(platform.python_version_tuple()[:2]), platform.system()
    library, version = platform.libc_ver()
    release = version if library == "glibc" else platform.mac_ver()[0]
    cause = problem(python, system, platform.machine(), release)
    if cause:
        sys.exit(cause)
    print(notice(system, torch_build))


if __name__ == "__main__":
    main(*sys.argv[1:])
