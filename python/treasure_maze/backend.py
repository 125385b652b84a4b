"""Where games are played: in process (_core.Batch), or on a server (remote.py)."""

from typing import Any, Protocol

from ._core import Results
from .fields import Start, View


class Backend(Protocol):
    def create(self, first: int, count: int, seed: int, /) -> None:
        """Replaces games with new ones, whose seeds run from `seed` upwards."""

    def reset(self, index: int, maze_seed: int | None, start: Start, /) -> None: ...

    def step(self, actions: bytes, view: View, random_start: bool, /) -> Results:
        """Plays an action in each game, or resets it if it had ended."""

    def look(self, view: View, /) -> Results: ...

    def model(self) -> tuple[list[Any], list[Any]]:
        """The first game's states and transitions."""

    def close(self) -> None: ...
