"""uvicorn's fast HTTP parser, with a bound on headers, which it would otherwise read for ever."""

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

HEADER_BYTES = 256 * 1024  # browsers stop sending cookies well before this


class BoundedProtocol(HttpToolsProtocol):
    _buffered = 0

    def data_received(self, data: bytes) -> None:
        self._buffered += len(data)
        super().data_received(data)
        if self._buffered > HEADER_BYTES and not self.transport.is_closing():
            self.send_400_response("Request headers too large.")

    def on_headers_complete(self) -> None:
        self._buffered = 0
        super().on_headers_complete()

    def on_body(self, body: bytes) -> None:
        self._buffered = 0
        super().on_body(body)
