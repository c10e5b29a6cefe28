"""From the checkout to a zip, by way of a wheel installed with nothing but its dependencies."""

import os
import shutil
import sqlite3
import subprocess
import sys
from pathlib import Path

from bundle import ROOT, conda, wine

HERE = Path(__file__).parent
THIS_SYSTEM = {"win32": "windows", "darwin": "macos"}.get(sys.platform, "linux")


def zip_of(system: str) -> Path:
    return ROOT / "dist" / f"Paravent-{system}.zip"


def build(system: str) -> Path:
    work = ROOT / "build" / system
    shutil.rmtree(work, ignore_errors=True)
    (_freeze if system == THIS_SYSTEM else _freeze_under_wine)(work)
    folder = work / "Paravent"
    # With its mark, Notepad knows the encoding.
    (folder / "LISEZMOI.txt").write_text((HERE / "LISEZMOI.txt").read_text("utf-8"), "utf-8-sig")
    archive = zip_of(system)
    archive.parent.mkdir(exist_ok=True)
    if system == "macos":  # its bundles hold symbolic links, which Python's zip would not keep
        subprocess.run(["ditto", "-c", "-k", "--keepParent", folder, archive], check=True)
    else:
        shutil.make_archive(str(archive.with_suffix("")), "zip", work, folder.name)
    return archive


def _freeze(work: Path) -> None:
    if sys.platform == "linux" and not shutil.which("objdump"):
        sys.exit("Building needs objdump: sudo apt-get install binutils")
    base = Path(sys.executable)
    if sqlite3.sqlite_version_info < conda.SOUND_SQLITE:
        conda.create(work / "python")
        base = work / "python" / ("python.exe" if sys.platform == "win32" else "bin/python")
    _uv("venv", work / "venv", "--python", base)
    python = work / "venv" / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")
    _install(work, "--python", python)
    # On Windows, conda-forge keeps Python's libraries where only this PATH finds them.
    path = os.pathsep.join([str(base.parent / "Library" / "bin"), os.environ["PATH"]])
    command = [python, *_pyinstaller(str(HERE), str(work))]
    subprocess.run(command, env={**os.environ, "PATH": path}, check=True)


def _freeze_under_wine(work: Path) -> None:
    wine.set_up()
    packages = work / "packages"
    # Unlike pip, uv reads the dependencies' markers for the system that it installs for.
    windows = ["--python-platform", "windows", "--python-version", conda.PYTHON_VERSION]
    _install(work, "--python", sys.executable, "--target", packages, *windows)
    arguments = _pyinstaller(wine.path(HERE), wine.path(work))
    print(wine.python(*arguments, PYTHONPATH=wine.path(packages)), end="")


def _install(work: Path, *where: str | Path) -> None:
    _uv("build", "--wheel", "--python", sys.executable, "--out-dir", work)
    [wheel] = work.glob("*.whl")
    _uv("pip", "install", *where, "--constraints", "constraints.txt", wheel, "pyinstaller")


def _uv(*arguments: str | Path) -> None:
    command = [sys.executable, "-m", "uv", "--quiet", *arguments]
    subprocess.run(
        command, cwd=ROOT, env={**os.environ, "UV_PYTHON_DOWNLOADS": "never"}, check=True
    )


def _pyinstaller(here: str, work: str) -> list[str]:
    places = ["--distpath", work, "--workpath", f"{work}/pyinstaller"]
    return ["-m", "PyInstaller", "--log-level", "WARN", *places, f"{here}/paravent.spec"]
