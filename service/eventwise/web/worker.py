"""gunicorn's threaded worker, made proof against slow clients."""

import json
import socket
import struct
import time
from contextlib import suppress
from typing import Any

from gunicorn.http.errors import ParseException
from gunicorn.workers.gthread import ThreadWorker

from eventwise.web.problems import MEDIA_TYPE, Problem

_LINGER = 2.0


class Worker(ThreadWorker):  # type: ignore[misc]
    """Serves one request a connection, so that each request goes to a worker that is free."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._timeout: float = self.app.settings.client_timeout
        #: When each connection must have sent its whole request.
        self._deadlines: dict[socket.socket, float] = {}

    def handle(self, conn: Any) -> Any:
        connection: socket.socket = conn.sock
        conn.data_ready = True  # the deadline below stands in for gunicorn's wait for a first byte
        self._deadlines[connection] = time.monotonic() + self._timeout
        try:
            seconds = struct.pack("ll", max(1, int(self._timeout)), 0)
            connection.setsockopt(socket.SOL_SOCKET, socket.SO_SNDTIMEO, seconds)
            return super().handle(conn)
        finally:
            self._deadlines.pop(connection, None)
            _linger(connection)

    def handle_request(self, req: Any, conn: Any) -> Any:
        req.body = _Body(req.body, lambda: self._deadlines.pop(conn.sock, None))
        return super().handle_request(req, conn)

    def finish_request(self, conn: Any, fs: Any) -> None:
        # gunicorn lingers here, on the thread that accepts, where one idle client stalls them all.
        self.nr_conns -= 1
        conn.close()

    def murder_pending(self) -> None:
        """Runs every second. Ending a connection's input wakes the thread that reads it."""
        now = time.monotonic()
        for connection, deadline in list(self._deadlines.items()):
            # After SIGTERM, a client that is still sending has a few seconds left.
            if not self.alive and connection in self._deadlines:
                deadline = self._deadlines[connection] = min(deadline, now + 2 * _LINGER)
            if deadline < now:
                self._deadlines.pop(connection, None)
                with suppress(OSError):
                    connection.shutdown(socket.SHUT_RD)

    def handle_error(self, req: Any, client: socket.socket, addr: Any, exc: BaseException) -> None:
        """gunicorn's own answer is HTML, and its log line quotes the request."""
        name = type(exc).__name__
        self.log.warning("A request was not valid HTTP: %s.", name)
        problem = Problem("malformed_request", f"The request is not valid HTTP ({name}).")
        if isinstance(exc, ParseException) and name.startswith("Limit"):
            problem = Problem(
                "too_large", "The URL or the headers are too long. Put long values in a JSON body."
            )
        body = json.dumps(problem.to_dict())
        head = (
            f"HTTP/1.1 {problem.status} {problem.to_dict()['title']}\r\nContent-Type: "
            f"{MEDIA_TYPE}\r\n"
        )
        with suppress(OSError):
            client.sendall(
                f"{head}Content-Length: {len(body)}\r\nConnection: close\r\n\r\n{body}".encode()
            )


class _Body:
    """A request's body, which says when it has been read. The app reads it in one call."""

    def __init__(self, body: Any, done: Any) -> None:
        self._body, self._done = body, done

    def read(self, size: int | None = None) -> bytes:
        try:
            return bytes(self._body.read(size))
        finally:
            self._done()


def _linger(connection: socket.socket) -> None:
    """Closing with unread input resets the connection, and the client may lose our answer."""
    deadline = time.monotonic() + _LINGER
    with suppress(OSError):
        connection.shutdown(socket.SHUT_WR)
        while (left := deadline - time.monotonic()) > 0:
            connection.settimeout(left)
            if not connection.recv(1 << 16):
                break
