"""Debian's Firefox and WebKitGTK, which Playwright cannot drive. Both take WebDriver's commands.

The server under test is their proxy: that gives it names, with cookies of their own, that are not
localhost, which browsers would treat as a secure context.
"""

import json
import os
import socket
import subprocess
from contextlib import ExitStack, contextmanager, suppress

import httpx
import psutil

from tests.engines.screens import Screen, eventually
from tests.serving import PATIENCE

ELEMENT = "element-6066-11e4-a52e-4f735466cecf"  # the standard's key for an element's id
# Marionette's name for each command, and the standard's route.
ROUTES = {
    "NewWindow": "window/new",
    "SwitchToWindow": "window",
    "SetWindowRect": "window/rect",
    "Navigate": "url",
    "ExecuteScript": "execute/sync",
    "ElementClick": "element/{id}/click",
}


class Refused(Exception):
    """Often a page that changed under the command, which is then worth another try."""


class Window(Screen):
    passing_faults = Refused

    def __init__(self, send, name, size):
        self._send, self.origin = send, f"http://{name}.paravent.test"
        self._handle = send("NewWindow", type="window")["handle"]
        self._do("SetWindowRect", **size)

    def _do(self, command, **parameters):
        self._send("SwitchToWindow", handle=self._handle)
        return self._send(command, **parameters)

    def open(self, path):
        self._do("Navigate", url=self.origin + path)

    def run(self, function, argument=None):
        script = f"return ({function})(arguments[0])"
        return self._do("ExecuteScript", script=script, args=[argument])

    def click(self, function, argument):
        if element := self.run(function, argument):
            self._do("ElementClick", id=element[ELEMENT])
        return bool(element)


@contextmanager
def firefox(program, folder, proxy):
    (folder / "user.js").write_text(
        'user_pref("marionette.port", 0);\nuser_pref("intl.accept_languages", "fr");\n'
    )
    command = [program, "--headless", "--marionette", "--no-remote", "--profile", folder]
    with _running(command, HOME=str(folder)):
        port = eventually((folder / "MarionetteActivePort").read_text, FileNotFoundError)
        with socket.create_connection(("127.0.0.1", int(port)), PATIENCE) as connection:
            answers = connection.makefile("rb")

            def receive():
                length = b"".join(iter(lambda: answers.read(1) or b":", b":"))
                return json.loads(answers.read(int(length)))

            def send(command, **parameters):
                message = json.dumps([0, 1, f"WebDriver:{command}", parameters]).encode()
                connection.sendall(b"%d:%s" % (len(message), message))
                _kind, _number, error, result = receive()
                if error:
                    raise Refused(error["message"])
                return result.get("value", result)

            receive()  # its greeting
            send("NewSession", proxy=_through(proxy))
            yield send


@contextmanager
def webkit(program, xvfb, folder, proxy):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    with ExitStack() as stack:
        screen = [xvfb, "-displayfd", "1", "-screen", "0", "1920x1080x24", "-nolisten", "tcp"]
        display = int(stack.enter_context(_running(screen, subprocess.PIPE)).stdout.readline())
        settings = {"DISPLAY": f":{display}", "HOME": str(folder), "LC_ALL": "C.UTF-8"}
        settings["WEBKIT_DISABLE_COMPOSITING_MODE"] = "1"  # there is no graphics card
        stack.enter_context(_running([program, "--host=127.0.0.1", f"--port={port}"], **settings))
        driver = stack.enter_context(
            httpx.Client(base_url=f"http://127.0.0.1:{port}", timeout=PATIENCE, trust_env=False)
        )

        def post(path, body):
            answer = driver.post(path, json=body)
            if answer.is_error:
                raise Refused(answer.text)
            return answer.json()["value"]

        eventually(lambda: driver.get("/status"), httpx.ConnectError)
        wanted = {"capabilities": {"alwaysMatch": {"proxy": _through(proxy)}}}
        session = post("/session", wanted)["sessionId"]
        yield lambda command, **body: post(
            f"/session/{session}/{ROUTES[command].format(**body)}", body
        )


def _through(proxy):
    return {"proxyType": "manual", "httpProxy": f"127.0.0.1:{proxy.server_port}"}


@contextmanager
def _running(command, stdout=subprocess.DEVNULL, **environment):
    with subprocess.Popen(
        command, stdout=stdout, stderr=subprocess.DEVNULL, env=os.environ | environment
    ) as process:
        try:
            yield process
        finally:
            for child in psutil.Process(process.pid).children(recursive=True):
                with suppress(psutil.NoSuchProcess):
                    child.kill()
            process.terminate()
