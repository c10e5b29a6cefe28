"""A private PostgreSQL on loopback, run from the system's own binaries."""

import os
import secrets
import shutil
import socket
import subprocess
import tempfile
from pathlib import Path

USER = "paravent"


def find_pg_ctl():
    """Debian keeps the server's programs off the PATH, in one folder per version."""
    versions = Path("/usr/lib/postgresql").glob("*/bin/pg_ctl")
    newest = max(versions, key=lambda path: float(path.parts[-3]), default=None)
    return str(newest) if newest else shutil.which("pg_ctl")


class Cluster:
    """Running inside its `with` block, and gone after it. Fault tests may `stop` and `start` it."""

    def __init__(self, *, durable=False):
        self.password = secrets.token_hex(12)
        self._durable = durable
        self._programs = Path(find_pg_ctl()).resolve().parent
        # PostgreSQL refuses to run as root.
        self._owner = "postgres" if os.geteuid() == 0 else None

    def __enter__(self):
        # Not under pytest's own folder, which only its owner may enter.
        self._folder = Path(tempfile.mkdtemp(prefix="paravent-postgres-"))
        try:
            self._create()
            self.start()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_):
        self.stop()
        shutil.rmtree(self._folder)

    def start(self):
        settings = {
            "listen_addresses": "127.0.0.1",
            "port": self.port,
            "unix_socket_directories": "''",
            "fsync": self._durable,
        }
        options = " ".join(f"-c {name}={value}" for name, value in settings.items())
        self._run("pg_ctl", "start", "--wait", "--log=log", f"--options={options}")

    def stop(self):
        """As abruptly as a crash: open connections are cut."""
        if (self._folder / "data" / "postmaster.pid").exists():
            self._run("pg_ctl", "stop", "--wait", "--mode=immediate")

    def url(self, database):
        return f"postgresql://{USER}:{self.password}@127.0.0.1:{self.port}/{database}"

    def new_database(self):
        name = f"test_{secrets.token_hex(6)}"
        self.execute(f"CREATE DATABASE {name}")
        return self.url(name)

    def drop_database(self, url):
        self.execute(f"DROP DATABASE {url.rpartition('/')[2]} WITH (FORCE)")

    def execute(self, statement):
        import psycopg

        with psycopg.connect(self.url("postgres"), autocommit=True) as connection:
            connection.execute(statement)

    def _create(self):
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self.port = probe.getsockname()[1]
        (self._folder / "password").write_text(self.password)
        if self._owner:
            for path in (self._folder, self._folder / "password"):
                shutil.chown(path, self._owner)
        self._run(
            "initdb",
            f"--username={USER}",
            "--pwfile=password",
            "--auth=scram-sha-256",
            "--encoding=UTF8",
            "--locale=C",
            "--no-sync",
        )

    def _run(self, program, *arguments):
        done = subprocess.run(
            [self._programs / program, "--pgdata=data", *arguments],
            cwd=self._folder,
            user=self._owner,
            capture_output=True,
            text=True,
        )
        if done.returncode:
            log = self._folder / "log"
            raise RuntimeError(
                done.stdout + done.stderr + (log.read_text() if log.exists() else "")
            )
