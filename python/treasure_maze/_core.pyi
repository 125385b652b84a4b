"""The C extension. `out` and `packed` hold the bytes of a packed batch's reply with details."""

from typing import Any

from numpy.typing import NDArray

SYMBOLS: bytes

class Batch:
    def __init__(self, fields: dict[str, Any], count: int, /) -> None:
        """Makes games with seeds from the fields' seed upwards."""
    def step(self, actions: bytes, out: NDArray[Any], view: int, random_start: bool, /) -> None:
        """Resets the games that had ended. `view` is 0 for windows, 1 for grids or -1 for none."""
    def look(self, first: int, count: int, out: NDArray[Any], view: int, /) -> None: ...
    def reset(self, index: int, maze_seed: int, start: str | list[int] | None, /) -> None:
        """A negative seed chooses no maze, and any string asks for a random start."""
    def reseed(self, index: int, seed: int, /) -> None: ...
    def model(self) -> tuple[list[Any], list[Any]]:
        """The first game's states and transitions."""
    def describe(self) -> tuple[int, int, int, bool, bool, bool, float]:
        """Rows, columns, sight, has a key, is generated, has new mazes, and the reward floor."""

def pack_actions(actions: NDArray[Any], /) -> bytes:
    """Checks an array of int64, and narrows it to bytes."""

def unpack(
    packed: NDArray[Any],
    view_size: int,
    bits: NDArray[Any],
    masks: NDArray[Any],
    places: NDArray[Any],
    /,
) -> dict[int, str | None]:
    """Fills the last three arrays. Gives each ended game's reason, or None if it failed."""

def ways_out(tiles: NDArray[Any], cols: int, cell: tuple[int, int], /) -> int:
    """A bit for each action that is not a bump."""
