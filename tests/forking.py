"""Processes forked from one that has already imported Paravent, which they then start at once."""

import atexit
import multiprocessing
import os
import sys


def forks():
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload(
        ["paravent.cli", "paravent.web.running", "alembic.command", "psycopg", "pytest"]
    )
    return context


class ForkedCommand:
    """`paravent ARGUMENTS`, with as much of `Popen` as the tests use. `stderr` is an open file."""

    def __init__(self, arguments, stderr=None):
        reader, writer = forks().Pipe(duplex=False)
        given = arguments, dict(os.environ), writer, stderr and stderr.name
        self._process = forks().Process(target=_run, args=given)
        with reader, writer:
            self._process.start()
            self.stdout = os.fdopen(os.dup(reader.fileno()), "rb")
        self.kill, self.terminate = self._process.kill, self._process.terminate
        atexit.register(self.kill)  # or after a failed test, Python would wait for it for ever

    @property
    def returncode(self):
        return self._process.exitcode

    def wait(self, timeout=None):
        self._process.join(timeout)
        assert self.returncode is not None, "the process did not end"
        return self.returncode

    def communicate(self, timeout=None):
        self.wait(timeout)
        self.stdout.close()


def _run(arguments, environment, stdout, stderr):
    from paravent.cli import main

    os.environ.clear()
    os.environ.update(environment)
    os.dup2(stdout.fileno(), 1)
    if stderr:
        os.dup2(os.open(stderr, os.O_WRONLY | os.O_APPEND), 2)
    sys.exit(main(arguments))
