"""The real Windows build of Python, under Wine. All of it lives in build/wine."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from bundle import ROOT, conda

HOME = ROOT / "build" / "wine"
DRIVE_C = HOME / "prefix" / "drive_c"
ENVIRONMENT = {
    "WINEPREFIX": str(HOME / "prefix"),
    "WINEDEBUG": "-all",
    # Wine 8 aborts in the WMI query of Python's platform module, which can do without.
    "WINEDLLOVERRIDES": "wbemprox=d;mscoree=d;mshtml=d;winemenubuilder.exe=d",
    "LC_ALL": "C.UTF-8",  # or Wine garbles accents in file names
}
_NEEDED = {
    "wine": "sudo apt-get install wine wine64",
    "ld": "sudo apt-get install binutils",
}


def set_up() -> None:
    if missing := [f"  {name}: {how}" for name, how in _NEEDED.items() if not shutil.which(name)]:
        sys.exit("\n".join(["Building for Windows needs these programs:", *missing]))
    if (HOME / "ready").exists():
        return
    HOME.mkdir(parents=True, exist_ok=True)
    conda.create(HOME / "python", "--platform", "win-64", CONDA_OVERRIDE_WIN="10")
    run("winecfg", "-v", "win10")
    # Drive Z: is the checkout alone, or Python would read /etc/mime.types after the registry.
    (drive := HOME / "prefix" / "dosdevices" / "z:").unlink()
    drive.symlink_to(os.path.relpath(ROOT, drive.parent))
    # Wheels built with Rust import ProcessPrng, which Wine 8 lacks: forward it to RtlGenRandom.
    exports = HOME / "prng.def"
    exports.write_text(
        "LIBRARY bcryptprimitives.dll\nEXPORTS\nProcessPrng = advapi32.SystemFunction036\n"
    )
    library = DRIVE_C / "windows" / "system32" / "bcryptprimitives.dll"
    link = ["ld", "-m", "i386pep", "--shared", "-e", "0", exports, "-o", library]
    subprocess.run(link, check=True)
    (HOME / "ready").touch()


def path(file: Path) -> str:
    return f"Z:/{file.relative_to(ROOT)}"


def run(*command: str | Path, **environment: str) -> str:
    """Gives what it printed. Wine wants pipes, and not files, as standard streams."""
    done = subprocess.run(
        ["wine", *command],
        env={**os.environ, **ENVIRONMENT, **environment},
        cwd=ROOT,
        input=b"",
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
    )
    printed = done.stdout.decode(errors="replace")
    if done.returncode:
        sys.exit(f"{printed}\nUnder Wine, {command[0]} failed.")
    return printed


def python(*arguments: str, **environment: str) -> str:
    libraries = path(HOME / "python" / "Library" / "bin")
    return run(HOME / "python" / "python.exe", *arguments, WINEPATH=libraries, **environment)
