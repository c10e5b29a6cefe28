"""Browsers, reduced to their requests so that they leave the processor to the server."""

import asyncio
import gzip
import json
import re
from itertools import cycle
from secrets import token_hex
from time import perf_counter

from benchmarks.club.evenings import Table

PATIENCE = 30
_HEADERS = "Host: 127.0.0.1\r\nAccept-Encoding: gzip, deflate\r\nAccept-Language: fr\r\n"
_Line = tuple[asyncio.StreamReader, asyncio.StreamWriter]


class Screen:
    """A page that polls. `updates` holds those since it was cleared: time, size and content."""

    def __init__(self, table: str, cookie: str, line: _Line) -> None:
        self.updates: list[tuple[float, int, bytes]] = []
        self._stirred = asyncio.Event()
        self._polling = asyncio.create_task(self._poll(table, cookie, *line))

    def close(self) -> None:
        self._polling.cancel()

    async def _poll(
        self, table: str, cookie: str, reader: asyncio.StreamReader, writer: asyncio.StreamWriter
    ) -> None:
        version = ""
        while True:
            request = f"GET /t/{table}/live/play?poll={version} HTTP/1.1\r\n{_HEADERS}"
            writer.write(f"{request}Cookie: {cookie}\r\n\r\n".encode())
            size, body = await _answer(reader)
            if found := re.match(rb'{"version":"(\w+)"', body):
                version = found[1].decode()
                self.updates.append((perf_counter(), size, body))
                self._stirred.set()

    async def showing(self, sign: bytes) -> tuple[float, int]:
        """When the first update to hold `sign` arrived, and the bytes received until then."""
        while True:
            received = 0
            for at, size, body in self.updates:
                received += size
                if sign in body:
                    return at, received
            self._stirred.clear()
            await self._stirred.wait()


class Party:
    """Six seats. With several processes, neighbours are on different ones."""

    def __init__(self, table: Table, ports: list[int]) -> None:
        self.table, self.acknowledged, self.received = table, 0, 0
        self._ports, self._posting = ports, cycle(ports)
        self._script, self._answer = table.script(), None
        self._screens: list[Screen] = []
        self._transports: list[asyncio.BaseTransport] = []
        self._lines: dict[int, _Line] = {}
        self._turn = asyncio.Lock()

    async def sit(self) -> None:
        for cookie, port in zip(self.table.cookies, cycle(self._ports)):
            line = await asyncio.open_connection("127.0.0.1", port)
            self._screens.append(Screen(self.table.id, cookie, line))
            self._transports.append(line[1].transport)
        async with asyncio.timeout(PATIENCE):
            for screen in self._screens:
                await screen.showing(b"regions")
                screen.updates.clear()

    def leave(self) -> None:
        for screen in self._screens:
            screen.close()
        for transport in self._transports:
            transport.close()

    async def play(self) -> float:
        """The seconds from sending the next command to the sixth screen holding its result."""
        async with self._turn, asyncio.timeout(PATIENCE):
            move = self._script.send(self._answer)
            reader, writer = await self._line(next(self._posting))
            for screen in self._screens:
                screen.updates.clear()
            start = perf_counter()
            writer.write(self._request(self.table.cookies[move.seat], json.dumps(move.command)))
            self._answer = json.loads((await _answer(reader))[1])["id"]
            self.acknowledged += 1
            sign = f"{move.sign}{self._answer}".encode()
            arrivals = [await screen.showing(sign) for screen in self._screens]
            self.received += sum(size for _at, size in arrivals)
            return max(at for at, _size in arrivals) - start

    async def _line(self, port: int) -> _Line:
        """Kept open from one command to the next, as a browser's is."""
        if port not in self._lines or self._lines[port][0].at_eof():
            self._lines[port] = await asyncio.open_connection("127.0.0.1", port)
            self._transports.append(self._lines[port][1].transport)
        return self._lines[port]

    def _request(self, cookie: str, body: str) -> bytes:
        return (
            f"POST /api/v1/tables/{self.table.id}/commands HTTP/1.1\r\n{_HEADERS}"
            f"Cookie: {cookie}\r\nParavent-Page: 1\r\nIdempotency-Key: {token_hex(16)}\r\n"
            f"Content-Length: {len(body)}\r\n\r\n{body}"
        ).encode()


async def _answer(reader: asyncio.StreamReader) -> tuple[int, bytes]:
    """Its size as it was sent, headers included, and its body."""
    head = await reader.readuntil(b"\r\n\r\n")
    body = await reader.readexactly(int(re.findall(rb"content-length: (\d+)", head)[0]))
    if not head.startswith(b"HTTP/1.1 200"):
        raise RuntimeError(f"a request was refused: {body.decode()}")
    content = gzip.decompress(body) if b"content-encoding: gzip" in head else body
    return len(head) + len(body), content


class Crowd:
    def __init__(self, tables: list[Table], ports: list[int]) -> None:
        self.parties = [Party(table, ports) for table in tables]
        self._next = cycle(self.parties)

    async def sit(self) -> None:
        """Then each table plays a little, so that they are not all at the same step."""
        for party in self.parties:
            await party.sit()
        for number, party in enumerate(self.parties):
            for _ in range(1 + number // 2 % 2):
                await party.play()

    def leave(self) -> None:
        for party in self.parties:
            party.leave()

    async def play(self, commands: int, rate: float) -> list[float]:
        """Commands leave on time whether or not those of other tables were answered."""
        start, playing = perf_counter(), []
        for number in range(commands):
            await asyncio.sleep(start + number / rate - perf_counter())
            playing.append(asyncio.create_task(next(self._next).play()))
        return await asyncio.gather(*playing)

    async def rush(self, commands: int, at_once: int) -> float:
        """How many commands a second reach all their screens, when there is always another."""

        async def keep_playing() -> None:
            for _ in range(commands // at_once):
                await next(self._next).play()

        start = perf_counter()
        await asyncio.gather(*(keep_playing() for _ in range(at_once)))
        return commands / (perf_counter() - start)
