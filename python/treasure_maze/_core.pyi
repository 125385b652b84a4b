"""The C extension. A `view` is "window", "grid", or None for no tiles."""

from typing import Any

from numpy.typing import NDArray

SYMBOLS: bytes

class Batch:
    """The Backend that plays in process."""

    def __init__(self, fields: dict[str, Any], count: int, /) -> None:
        """Makes games with seeds from the fields' seed upwards."""
    def create(self, first: int, count: int, seed: int, /) -> None: ...
    def reset(self, index: int, maze_seed: int | None, start: str | list[int] | None, /) -> None:
        """Any string asks for a random start."""
    def step(self, actions: bytes, view: str | None, random_start: bool, /) -> Results: ...
    def look(self, view: str | None, /) -> Results: ...
    def model(self) -> tuple[list[Any], list[Any]]: ...
    def close(self) -> None: ...
    def describe(self) -> tuple[int, int, int, bool, bool, bool, float]:
        """Rows, columns, sight, has a key, is generated, has new mazes, and the reward floor."""

class Results:
    """How some games stand. Each array has a row for each game, and is the caller's to keep."""

    def __init__(self, packed: bytes, count: int, view_size: tuple[int, int], /) -> None:
        """Reads the reply to a packed batch with details=true."""
    reward: NDArray[Any]
    tiles: NDArray[Any]
    terminated: NDArray[Any]
    truncated: NDArray[Any]
    ended: NDArray[Any]
    was_reset: NDArray[Any]
    has_key: NDArray[Any]
    failed: NDArray[Any]
    won: NDArray[Any]
    reason: NDArray[Any]
    action_mask: NDArray[Any]
    position: NDArray[Any]
    to_treasure: NDArray[Any]
    any_ended: bool
    any_failed: bool
    def states(self, rows: int, cols: int, /) -> NDArray[Any]:
        """Each game's number for view="state", in a maze of this size."""
    def outcome_of(self, index: int, /) -> tuple[float, bool, bool]:
        """One game's exact reward, and whether it has terminated and been truncated."""
    def info_of(self, index: int, /) -> dict[str, Any]: ...

def pack_action(action: Any, /) -> bytes:
    """Checks one action, and narrows it to a byte."""

def pack_actions(actions: Any, count: int, /) -> bytes:
    """The same for an array or list of `count`."""

def ways_out(tiles: NDArray[Any], cols: int, cell: tuple[int, int], /) -> int:
    """A bit for each action that is not a bump."""
