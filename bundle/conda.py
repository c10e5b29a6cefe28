"""conda-forge's builds of Python, whose SQLite is recent."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

PYTHON_VERSION = "3.12"
# Before it, two connections that write at once could damage a write-ahead log as it is reset.
SOUND_SQLITE = (3, 51, 3)


def create(prefix: Path, *options: str, **environment: str) -> None:
    if not shutil.which("micromamba"):
        sys.exit("This build needs micromamba: see https://mamba.readthedocs.io")
    command = ["micromamba", "create", "--yes", "--quiet", "--prefix", prefix, *options]
    command += ["--channel", "conda-forge", f"python={PYTHON_VERSION}"]
    command += ["libsqlite>=" + ".".join(map(str, SOUND_SQLITE))]
    subprocess.run(command, env={**os.environ, **environment}, check=True)
