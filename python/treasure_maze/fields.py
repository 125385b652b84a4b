"""Keywords, as the fields of a new game. The C library checks them."""

import operator
import re
from pathlib import Path
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Fields = dict[str, Any]
Start = str | list[int] | None
# Which tiles to report for each game.
View = Literal["window", "grid"] | None

MAX_SEED = 2**53 - 1


class Shape(NamedTuple):
    """What all the games that are made from the same fields have in common."""

    rows: int
    cols: int
    sight: int
    has_key: bool
    generated: bool
    new_maze: bool
    min_reward: float

    def view_size(self, view: View) -> tuple[int, int]:
        if view == "window":
            return 2 * self.sight + 1, 2 * self.sight + 1
        return (self.rows, self.cols) if view else (0, 0)


def read_fields(keywords: Fields) -> Fields:
    """Flat ("rewards.wall"), spelled as in the API, of plain types, and with rows as text."""
    fields = {}
    for keyword, value in keywords.items():
        name = re.sub("_(.)", lambda match: match[1].upper(), keyword)
        if name == "legend" and isinstance(value, dict):
            fields.update({f"legend.{role}": _as_symbols(each) for role, each in value.items()})
        elif isinstance(value, dict):
            fields.update({f"{name}.{key}": _plain(item) for key, item in value.items()})
        elif name in ("maze", "tiles") and value is not None:
            fields[name] = _as_text(value)
        else:
            fields[name] = _plain(value)
    return {name: value for name, value in fields.items() if value is not None}


def read_start(start: Any) -> Start:
    if isinstance(start, str) and start != "random":
        raise ValueError('start must be "random" or a cell of the maze: (row, col).')
    plain: Start = _plain(start)
    return plain


def read_maze_seed(seed: Any) -> int | None:
    if seed is not None and not 0 <= operator.index(seed) <= MAX_SEED:
        raise ValueError(f"seed must be a whole number from 0 to {MAX_SEED}.")
    return None if seed is None else int(seed)


def _plain(value: Any) -> Any:
    if not isinstance(value, np.generic | np.ndarray | tuple | list):
        return value
    array = np.asarray(value)
    # Widened as it is, a float32's -0.04 would be -0.0399999991, which is no reward.
    return (array.astype(str).astype(float) if array.dtype.kind == "f" else array).tolist()


def _as_symbols(symbols: Any) -> str:
    if isinstance(symbols, list | tuple):
        return ",".join("comma" if symbol == "," else str(symbol) for symbol in symbols)
    return str(symbols)


def _as_text(maze: Any) -> str:
    if isinstance(maze, Path):
        maze = maze.read_bytes()
    if isinstance(maze, bytes):
        try:
            return maze.decode("utf-8-sig")
        except UnicodeDecodeError as error:
            raise ValueError("maze is not UTF-8 text. Save it so, or give an array.") from error
    if isinstance(maze, str):
        return maze
    if not np.iterable(maze):
        raise ValueError("maze must be a name, text, a Path, or an array or list of rows.")
    return "".join(_as_line(row) + "\n" for row in maze)


def _as_line(row: Any) -> str:
    if isinstance(row, str):
        return row
    cells = np.asarray(row)
    if cells.ndim != 1:
        raise ValueError(f"maze must have two dimensions, not {cells.ndim + 1}.")
    if cells.dtype.kind in "SU":
        return "".join(cells.astype(str).tolist())
    return " ".join(map("{:g}".format, cells.tolist()))
