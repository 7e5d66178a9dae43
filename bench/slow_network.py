"""A proxy that stands for a phone's network. The browser's own throttling would leave out the service worker."""
import asyncio
import contextlib
import multiprocessing
import socket
import time

PIECE = 16384


class SlowNetwork:
    """All connections share the bandwidth, and a new one takes a round trip before it carries anything."""

    def __init__(self, server: str, round_trip_ms: float, megabits: float) -> None:
        self._server, self._delay, self._rate = server.split(":"), round_trip_ms / 2000, megabits * 1e6 / 8
        self._free_at = {"up": 0.0, "down": 0.0}
        with socket.create_server(("127.0.0.1", 0)) as listener:
            self.url = "http://%s:%d" % listener.getsockname()
            self._process = multiprocessing.get_context("fork").Process(
                target=lambda: asyncio.run(self._serve(listener)))
            self._process.start()

    def close(self) -> None:
        self._process.kill()
        self._process.join()

    async def _carry(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter, way: str) -> None:
        async def deliver(piece: bytes, at: float, before: asyncio.Task[None] | None) -> None:
            await asyncio.sleep(at - time.monotonic())
            if before:
                await before
            if not writer.is_closing():
                writer.write(piece)

        last = None
        with contextlib.suppress(OSError), contextlib.closing(writer):
            while piece := await reader.read(PIECE):
                self._free_at[way] = max(self._free_at[way], time.monotonic()) + len(piece) / self._rate
                last = asyncio.create_task(deliver(piece, self._free_at[way] + self._delay, last))
                await asyncio.sleep(self._free_at[way] - time.monotonic())
            if last:
                await last

    async def _connect(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        writer.get_extra_info("socket").setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        await asyncio.sleep(2 * self._delay)
        answers, requests = await asyncio.open_connection(*self._server)
        await asyncio.gather(self._carry(reader, requests, "up"), self._carry(answers, writer, "down"))

    async def _serve(self, listener: socket.socket) -> None:
        await (await asyncio.start_server(self._connect, sock=listener)).serve_forever()
