"""Finding cloudflared, in whatever form it was downloaded."""

import os
import platform
import shutil
import sys
import tarfile
from contextlib import suppress
from pathlib import Path


def program_folder() -> Path:
    return Path(sys.executable).parent


def download_name() -> str:
    """That of Cloudflare's file for this computer. Windows on ARM runs the one for amd64."""
    machine = "arm64" if platform.machine().lower() in ("arm64", "aarch64") else "amd64"
    names = {"win32": "windows-amd64.exe", "darwin": f"darwin-{machine}.tgz"}
    return f"cloudflared-{names.get(sys.platform, f'linux-{machine}')}"


def find_cloudflared() -> str | None:
    _make_ready(program_folder() / download_name())
    folders = os.pathsep.join([str(program_folder()), *os.get_exec_path()])
    names = ("cloudflared", download_name().removesuffix(".exe"))
    return next(filter(None, (shutil.which(name, path=folders) for name in names)), None)


def _make_ready(download: Path) -> None:
    """A browser saves it without its execute bit, and for macOS it comes in an archive."""
    plain = download.with_name("cloudflared")
    if download.suffix == ".tgz" and download.is_file() and not plain.exists():
        with suppress(OSError, EOFError, KeyError, tarfile.TarError), tarfile.open(download) as tar:
            if packed := tar.extractfile("cloudflared"):
                plain.write_bytes(packed.read())
    for file in (plain, download):
        if file.suffix != ".tgz" and file.is_file() and not os.access(file, os.X_OK):
            with suppress(OSError):
                file.chmod(0o755)
