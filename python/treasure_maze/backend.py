"""Where games are played: here in the process, or (remote.py) on a server."""

from typing import Any, NamedTuple, Protocol

import numpy as np

from . import _core
from .fields import Fields, Start
from .results import Array, packed_size


class View(NamedTuple):
    """The tiles to report for each game."""

    name: str | None
    size: tuple[int, int]


class Backend(Protocol):
    """Steps and looks give the bytes of a packed batch's reply."""

    def create(self, first: int, count: int, seed: int) -> None:
        """Replaces games with new ones, whose seeds run from `seed` upwards."""

    def reset(self, index: int, maze_seed: int | None, start: Start) -> None: ...

    def step(self, actions: bytes, view: View, random_start: bool) -> Array:
        """Plays an action in each game, or resets it if it had ended."""

    def look(self, first: int, count: int, view: View) -> Array: ...

    def model(self) -> tuple[list[Any], list[Any]]:
        """The first game's states and transitions."""

    def close(self) -> None: ...


_VIEW_CODES = {None: -1, "window": 0, "grid": 1}


class LocalBackend:
    def __init__(self, fields: Fields, count: int) -> None:
        self._batch = _core.Batch(fields, count)

    def create(self, first: int, count: int, seed: int) -> None:
        for offset in range(count):
            self._batch.reseed(first + offset, seed + offset)

    def reset(self, index: int, maze_seed: int | None, start: Start) -> None:
        self._batch.reset(index, -1 if maze_seed is None else maze_seed, start)

    def step(self, actions: bytes, view: View, random_start: bool) -> Array:
        packed = np.empty(packed_size(len(actions), view.size[0] * view.size[1]), np.uint8)
        self._batch.step(actions, packed, _VIEW_CODES[view.name], random_start)
        return packed

    def look(self, first: int, count: int, view: View) -> Array:
        packed = np.empty(packed_size(count, view.size[0] * view.size[1]), np.uint8)
        self._batch.look(first, count, packed, _VIEW_CODES[view.name])
        return packed

    def model(self) -> tuple[list[Any], list[Any]]:
        return self._batch.model()

    def close(self) -> None:
        pass
