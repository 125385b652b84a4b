"""Games on a server, played by packed batches."""

import contextlib
from typing import Any
from uuid import UUID

import numpy as np

from .backend import View
from .client import Client, ServerError
from .fields import Fields, Start
from .results import BYTES_BEFORE_VIEWS, Array

MAX_GAMES = 4096
ID_BYTES = 16
WAS_RESET, FAILED = 4, 128


class RemoteBackend:
    """Each change names the turn or episode that it expects, so a repeated call changes nothing."""

    def __init__(self, fields: Fields, count: int, url: str, patience: float) -> None:
        if count > MAX_GAMES:
            raise ValueError(f"A server steps at most {MAX_GAMES} games at once, not {count}.")
        self._client = Client(url, patience)
        self._fields = _nested(fields)
        self._ids = bytearray(count * ID_BYTES)
        self._episodes = np.zeros(count, np.int64)
        self._first_turn = 0
        self._shard: dict[str, str] = {}

    def create(self, first: int, count: int, seed: int) -> None:
        fields = {**self._fields, "seed": seed, "count": count}
        # A batch belongs to one shard, so a game that joins others must be made on theirs.
        beside = self._shard if count < len(self._episodes) else {}
        ids = self._client.json("POST", "/games", fields, beside)["ids"]
        first_id = UUID(ids[0])
        self._shard = {"X-Shard": str(first_id.bytes[-1])} if first_id.version == 8 else {}
        self._delete(range(first, first + count))
        self._ids[first * ID_BYTES : (first + count) * ID_BYTES] = b"".join(
            UUID(id).bytes for id in ids
        )
        self._episodes[first : first + count] = 0
        self._first_turn *= first > 0

    def reset(self, index: int, maze_seed: int | None, start: Start) -> None:
        fields = {"seed": maze_seed, "start": start, "episode": int(self._episodes[index])}
        fields = {name: value for name, value in fields.items() if value is not None}
        try:
            self._client.json("POST", f"{self._path(index)}/reset?observe=false", fields)
        except ServerError as error:
            self._unless_repeated(error, index, "episode", [self._episodes[index] + 1])
        self._episodes[index] += 1
        self._first_turn *= index > 0

    def step(self, actions: bytes, view: View, random_start: bool) -> Array:
        count = len(actions)
        query = f"autoReset=true&turn={self._first_turn}" + "&start=random" * random_start
        try:
            packed = self._batch(query, bytes(self._ids) + actions, view)
        except ServerError as error:
            self._unless_repeated(error, 0, "turn", [self._first_turn + 1, 0])
            packed = self.look(0, count, view)
            self._recount(count)
            return packed
        flags = packed[(BYTES_BEFORE_VIEWS - 1) * count : BYTES_BEFORE_VIEWS * count]
        self._episodes += (flags & WAS_RESET) != 0
        if not flags[0] & FAILED:
            self._first_turn = 0 if flags[0] & WAS_RESET else self._first_turn + 1
        return packed

    def look(self, first: int, count: int, view: View) -> Array:
        ids = self._ids[first * ID_BYTES : (first + count) * ID_BYTES]
        return self._batch("do=look", bytes(ids), view)

    def model(self) -> tuple[list[Any], list[Any]]:
        model = self._client.json("GET", f"{self._path(0)}/model")
        return model["states"], model["transitions"]

    def close(self) -> None:
        # Games that are left behind expire, so they are not worth waiting for.
        self._client.patience = 0
        with contextlib.suppress(ServerError):
            self._delete(range(len(self._episodes)))
        self._client.close()

    def _path(self, index: int) -> str:
        return f"/games/{UUID(bytes=bytes(self._ids[index * ID_BYTES : (index + 1) * ID_BYTES]))}"

    def _batch(self, query: str, body: bytes, view: View) -> Array:
        path = f"/batch/packed?details=true&{query}" + (f"&view={view.name}" if view.name else "")
        reply = self._client.call("POST", path, body, {"Content-Type": "application/octet-stream"})
        return np.frombuffer(bytearray(reply), np.uint8)

    def _snapshot(self, index: int) -> Any:
        return self._client.json("GET", f"{self._path(index)}?observe=false")

    def _unless_repeated(self, error: ServerError, index: int, name: str, after: list[int]) -> None:
        """Raises the error, unless it means that the call was made and only its reply was lost."""
        if error.code != "turn_conflict" or self._snapshot(index)[name] not in after:
            raise error

    def _recount(self, count: int) -> None:
        self._first_turn = self._snapshot(0)["turn"]
        self._episodes[:] = [self._snapshot(index)["episode"] for index in range(count)]

    def _delete(self, indices: range) -> None:
        for index in indices:
            place = slice(index * ID_BYTES, (index + 1) * ID_BYTES)
            if any(self._ids[place]):
                try:
                    self._client.json("DELETE", self._path(index))
                except ServerError as error:
                    if error.code != "not_found":
                        raise
                self._ids[place] = bytes(ID_BYTES)


def _nested(fields: Fields) -> Fields:
    """As JSON spells them: {"rewards": {"wall": -1}}, and "none" for no floor."""
    nested: Fields = {}
    for name, value in fields.items():
        group, _, member = name.partition(".")
        if member:
            nested.setdefault(group, {})[member] = value
        else:
            nested[name] = "none" if value == -np.inf else value
    return nested
