"""Games on a server, played by packed batches."""

import contextlib
from typing import Any
from uuid import UUID

import numpy as np

from ._core import Results
from .client import Client, ServerError
from .fields import Fields, Shape, Start, View

MAX_GAMES = 4096
ID_BYTES = 16


class RemoteBackend:
    """Each change names the turn or episode that it expects, so a repeated call changes nothing."""

    def __init__(self, fields: Fields, shape: Shape, count: int, url: str, patience: float) -> None:
        if count > MAX_GAMES:
            raise ValueError(f"A server steps at most {MAX_GAMES} games at once, not {count}.")
        self._client = Client(url, patience)
        self._fields = _nested(fields)
        self._shape = shape
        self._ids = bytearray(count * ID_BYTES)
        self._episodes = np.zeros(count, np.int64)
        self._first_turn = 0
        self._shard: dict[str, str] = {}

    def __getstate__(self) -> dict[str, Any]:
        if any(self._ids):
            raise TypeError(
                "An environment with a url can be pickled or copied only before its first reset. "
                "After that, the copy would play the same games on the server."
            )
        return self.__dict__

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

    def step(self, actions: bytes, view: View, random_start: bool) -> Results:
        query = f"autoReset=true&turn={self._first_turn}" + "&start=random" * random_start
        try:
            results = self._batch(query, actions, view)
        except ServerError as error:
            self._unless_repeated(error, 0, "turn", [self._first_turn + 1, 0])
            results = self.look(view)
            self._recount()
            return results
        was_reset = results.was_reset
        self._episodes += was_reset
        if not results.failed[0]:
            self._first_turn = 0 if was_reset[0] else self._first_turn + 1
        return results

    def look(self, view: View) -> Results:
        return self._batch("do=look", b"", view)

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

    def _batch(self, query: str, actions: bytes, view: View) -> Results:
        path = f"/batch/packed?details=true&{query}" + (f"&view={view}" if view else "")
        headers = {"Content-Type": "application/octet-stream"}
        reply = self._client.call("POST", path, bytes(self._ids) + actions, headers)
        return Results(reply, len(self._episodes), self._shape.view_size(view))

    def _snapshot(self, index: int) -> Any:
        return self._client.json("GET", f"{self._path(index)}?observe=false")

    def _unless_repeated(self, error: ServerError, index: int, name: str, after: list[int]) -> None:
        """Raises the error, unless it means that the call was made and only its reply was lost."""
        if error.code != "turn_conflict" or self._snapshot(index)[name] not in after:
            raise error

    def _recount(self) -> None:
        self._first_turn = self._snapshot(0)["turn"]
        for index in range(len(self._episodes)):
            self._episodes[index] = self._snapshot(index)["episode"]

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
