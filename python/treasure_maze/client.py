"""HTTP calls to a Treasure Maze server, repeated for as long as waiting can help."""

import json
import time
from http.client import HTTPConnection, HTTPException, HTTPSConnection
from typing import Any
from urllib.parse import urlsplit

Headers = dict[str, str]

FIRST_PAUSE, LONGEST_PAUSE = 0.05, 2.0
TIMEOUT = 60
GATEWAY_ERRORS = (502, 504)


class ServerError(RuntimeError):
    """A refusal, with the API's `code`; or "unreachable" if the server gave no reply."""

    def __init__(self, detail: str, code: str, status: int = 0) -> None:
        super().__init__(detail, code, status)
        self.detail, self.code, self.status = detail, code, status

    def __str__(self) -> str:
        return self.detail


class Client:
    def __init__(self, url: str, patience: float) -> None:
        """`patience` is the most seconds to spend waiting in one call."""
        parts = urlsplit(url.rstrip("/"))
        if parts.scheme not in ("http", "https") or not parts.hostname:
            raise ValueError(f"url must be like http://localhost:8080, not {url!r}.")
        kind = HTTPSConnection if parts.scheme == "https" else HTTPConnection
        self._connection = kind(parts.netloc, timeout=TIMEOUT)
        self._url, self._prefix = url, parts.path + "/api"
        self.patience = patience

    def __reduce__(self) -> tuple[type["Client"], tuple[str, float]]:
        """A copy makes a connection of its own."""
        return Client, (self._url, self.patience)

    def json(
        self, method: str, path: str, fields: Any = None, headers: Headers | None = None
    ) -> Any:
        body = None if fields is None else json.dumps(fields).encode()
        headers = {"Content-Type": "application/json", **(headers or {})}
        return json.loads(self.call(method, path, body, headers) or "null")

    def call(self, method: str, path: str, body: bytes | None, headers: Headers) -> bytes:
        """A call may be sent twice, so one that changes a game must say where it expects it."""
        deadline, pause = time.monotonic() + self.patience, FIRST_PAUSE
        while True:
            wait: float | None = pause
            try:
                status, retry_after, data = self._exchange(method, path, body, headers)
            except (OSError, HTTPException) as cause:
                self._connection.close()
                error = ServerError(f"{self._url} cannot be reached: {cause}", "unreachable")
            else:
                if status < 300:
                    return data
                error = _refusal(status, data)
                if retry_after.isdigit():
                    wait = max(pause, int(retry_after))
                elif status not in GATEWAY_ERRORS:
                    wait = None
            if wait is None or time.monotonic() + wait > deadline:
                raise error
            time.sleep(wait)
            pause = min(2 * pause, LONGEST_PAUSE)

    def _exchange(
        self, method: str, path: str, body: bytes | None, headers: Headers
    ) -> tuple[int, str, bytes]:
        self._connection.request(method, self._prefix + path, body, headers)
        reply = self._connection.getresponse()
        return reply.status, reply.getheader("Retry-After", ""), reply.read()

    def close(self) -> None:
        self._connection.close()


def _refusal(status: int, data: bytes) -> ServerError:
    try:
        problem = json.loads(data)
        return ServerError(problem["detail"], problem["code"], status)
    except (ValueError, KeyError, TypeError):
        return ServerError(
            f"The reply has status {status}, and is not the API's.", "unknown", status
        )
