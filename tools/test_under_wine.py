"""Runs the tests with Windows' Python under Wine, on Linux. It takes longer than CI allows, so it is run by hand.

    python tools/test_under_wine.py [--folder DIR] [PYTEST ARGUMENTS]

It needs `wine`, `xvfb-run`, `micromamba` and pip. The first run fills the folder; later ones reuse it until
pyproject.toml changes. It tests this checkout, as it is.
"""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
PYTHON = "3.12"
NUMPY = "1.26.4"  # numpy 2 calls a function of the C library that Wine 8 lacks.
# With Wine's own C++ runtime, imgui-bundle's iterators yield the wrong types.
NATIVE_LIBRARIES = "vcruntime140,vcruntime140_1,msvcp140,msvcp140_1,msvcp140_2,concrt140=n"
DIALOGS = "mscoree,mshtml,winedbg.exe="  # Switched off: each would wait for a click.
WITHOUT_COPYFILE2 = "import _winapi; vars(_winapi).pop('CopyFile2', None)"  # Wine 8 lacks it; shutil does without.
# Wine's desktop inherits the output of whoever first asks for it. Were that a test's child, its pipe would never close.
START_DESKTOP = "import ctypes; ctypes.windll.user32.GetDesktopWindow()"
LEFT_OUT = [
    # Under Wine 8, Python's own ProcessPoolExecutor hangs on reading the empty message that wakes it.
    "--deselect=tests/features/sweeps/test_workers.py::test_a_standard_process_pool_gives_the_same_results",
    "--deselect=tests/features/sweeps/test_workers.py::test_a_dask_cluster_gives_the_same_results",  # It never ends.
    "--ignore=tests/scene/test_schema.py",  # A library that jsonschema needs, rpds, does not load.
]


def run(*command: object) -> None:
    subprocess.run([str(word) for word in command], check=True)


def install_wheels(packages: Path, *requirements: object) -> None:
    windows = ["--platform", "win_amd64", "--python-version", PYTHON, "--only-binary", ":all:"]
    run(
        sys.executable, "-m", "pip", "install", "--quiet", "--no-compile", "--target", packages, *windows, *requirements
    )


def set_up(python: Path) -> None:
    shutil.rmtree(python, ignore_errors=True)
    run(
        "micromamba",
        "create",
        "-y",
        "-q",
        "-p",
        python,
        "--platform",
        "win-64",
        "-c",
        "conda-forge",
        f"python={PYTHON}",
    )
    (python / "DLLs/_wmi.pyd").unlink()  # Wine cannot serve it, and Python does without.
    packages = python / "Lib/site-packages"
    with tempfile.TemporaryDirectory() as wheels:
        run(sys.executable, "-m", "pip", "wheel", "--quiet", "--no-deps", "--wheel-dir", wheels, ROOT)
        # pip reads markers for this computer, and so misses what pytest and selenium need on Windows.
        install_wheels(packages, f"{next(Path(wheels).glob('*.whl'))}[test]", "colorama", "cffi")
    for folder in [packages / "sandbox", *packages.glob("numpy*")]:
        shutil.rmtree(folder)
    install_wheels(packages, f"numpy=={NUMPY}")


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter, allow_abbrev=False
    )
    parser.add_argument("--folder", type=Path, default=Path.home() / ".cache/mc-physics-sandbox-wine")
    args, pytest_arguments = parser.parse_known_args()
    if missing := [name for name in ("wine", "xvfb-run", "micromamba") if not shutil.which(name)]:
        parser.error(f"install {', '.join(missing)} first")
    folder = args.folder.resolve()
    python, project = folder / "windows-python", (ROOT / "pyproject.toml").read_bytes()
    made_from = python / "pyproject.toml"
    if not made_from.exists() or made_from.read_bytes() != project:
        set_up(python)
        made_from.write_bytes(project)
    at_start = f"Z:{ROOT}\n{WITHOUT_COPYFILE2}\n{START_DESKTOP}\n"
    (python / "Lib/site-packages/checkout.pth").write_text(at_start, encoding="utf-8")

    environment = {name: value for name, value in os.environ.items() if not name.startswith("PYTHON")}
    environment |= {"WINEPREFIX": str(folder / "prefix"), "WINEDEBUG": "-all"}
    environment["WINEDLLOVERRIDES"] = f"{NATIVE_LIBRARIES};{DIALOGS}"
    command = ["xvfb-run", "-a", "wine", python / "python.exe", "-u", "-m", "pytest", "-p", "no:cacheprovider"]
    command += LEFT_OUT
    # Python under Wine does not start if its output is a file, so it goes through a pipe.
    with subprocess.Popen(
        [*command, *pytest_arguments], cwd=ROOT, env=environment, stdin=subprocess.PIPE, stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT, bufsize=0,
    ) as tests:  # fmt: skip
        while chunk := tests.stdout.read(4096):
            sys.stdout.buffer.write(chunk)
            sys.stdout.flush()
    return tests.returncode


if __name__ == "__main__":
    sys.exit(main())
