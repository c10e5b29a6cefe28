"""A connection that loses what a page sends, or the answers to it. Its polls get through."""

from base64 import b64encode
from contextlib import suppress
from urllib.parse import urlsplit

from playwright.sync_api import Error, expect

from tests.browser.spares import BLANK
from tests.serving import PATIENCE

LOST = "failRequest", {"errorReason": "Failed"}


class Network:
    """`arrived` holds the key and the status of each request that the server got."""

    def __init__(self, device, server):
        self._device, self._http = device, server.client()
        self._losing = None
        self.arrived = []
        # Playwright's own routes would stop every static file too, and turn the cache off.
        self._chromium = device.context.new_cdp_session(device.page)
        self._chromium.on("Fetch.requestPaused", self._carry)
        self._chromium.send("Fetch.enable", {"patterns": [{"resourceType": "XHR"}]})

    def close(self):
        self._chromium.detach()

    def lose_requests(self):
        self._losing = "requests"

    def lose_an_answer(self):
        """The next request arrives. Its answer is lost, and so is every request after it."""
        self._losing = "an answer"

    def mend(self):
        self._losing = None

    def mend_and_reload(self):
        """The old page is closed first, so that any answer goes to the new one."""
        page, address = self._device.page, self._device.page.url
        self._device.open(BLANK)
        self.mend()
        page.goto(address, wait_until="commit")

    def retry(self):
        """Spares the page's pause, and waits until the server has got one more request."""
        count = len(self.arrived)
        self._device.page.evaluate("dispatchEvent(new Event('online'))")
        for _look in range(PATIENCE * 50):
            if len(self.arrived) > count:
                return
            self._device.page.wait_for_timeout(20)
        raise AssertionError("the page sent nothing")

    def is_answered(self, *also_cleared):
        """The browser keeps no command, whatever page the answer has led to."""
        none_kept = """(kinds) => "ready" in document.documentElement.dataset
            && !Object.keys(localStorage).some((key) => kinds.includes(key.split(" ")[1]))"""
        self._device.page.wait_for_function(none_kept, arg=["outbox", *also_cleared])

    def is_waiting(self):
        expect(self._device.within("#outbox .waiting")).to_have_count(1)

    def _carry(self, paused):
        verdict, details = self._fate(paused["request"])
        with suppress(Error):  # the page has gone, and its request with it
            self._chromium.send(f"Fetch.{verdict}", {"requestId": paused["requestId"], **details})

    def _fate(self, request):
        if request["method"] == "GET":
            return "continueRequest", {}
        if self._losing == "requests":
            return LOST
        losing, self._losing = self._losing, self._losing and "requests"
        self._http.cookies.clear()
        answer = self._http.request(
            request["method"],
            urlsplit(request["url"]).path,
            headers=request["headers"],
            content=request.get("postData"),
        )
        self.arrived.append((answer.request.headers["idempotency-key"], answer.status_code))
        if losing:
            return LOST
        cookies = answer.headers.get_list("set-cookie")
        return "fulfillRequest", {
            "responseCode": answer.status_code,
            "responseHeaders": [{"name": "Set-Cookie", "value": each} for each in cookies],
            "body": b64encode(answer.content).decode(),
        }
