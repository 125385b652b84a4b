"""What a learner sees: each `view`, its space, and how it is made from results."""

from collections.abc import Callable
from functools import partial
from operator import attrgetter, methodcaller
from typing import Any, NamedTuple

import numpy as np
from gymnasium import spaces

from ._core import Results
from .fields import Array, Shape, View

WALL, OPEN, DOOR, PLAYER, UNSEEN = 0, 1, 7, 9, 255

_FLAT = np.ones(256, np.float32)
_FLAT[[WALL, DOOR, PLAYER, UNSEEN]] = 0, 0, 0.5, -1


class Observer(NamedTuple):
    view: View
    space: spaces.Space[Any]
    observe: Callable[[Results], Any]  # never a lambda, which could not be pickled


def count_states(shape: Shape) -> int:
    return shape.rows * shape.cols * (1 + shape.has_key)


def make_observer(name: str, shape: Shape) -> Observer:
    if name == "grid":
        highest = UNSEEN if shape.sight else PLAYER
        space = spaces.Box(0, highest, shape.view_size("grid"), np.uint8)
        return Observer("grid", space, attrgetter("tiles"))
    if name == "flat":
        return Observer("grid", spaces.Box(-1, 1, (shape.rows * shape.cols,), np.float32), _flat)
    if name == "state":
        states = methodcaller("states", shape.rows, shape.cols)
        return Observer(None, spaces.Discrete(count_states(shape)), states)
    if name not in ("window", "compass"):
        raise ValueError(f"view must be grid, window, compass, state or flat, not {name!r}.")
    if not shape.sight:
        raise ValueError(f"view={name!r} needs sight, such as sight=3.")
    window = spaces.Box(0, PLAYER, shape.view_size("window"), np.uint8)
    if name == "window":
        return Observer("window", window, attrgetter("tiles"))
    return Observer(
        "window",
        spaces.Dict(window=window, to_treasure=spaces.Box(-1, 1, (2,), np.float32)),
        partial(_compass, np.array([shape.rows - 1, shape.cols - 1], np.float32)),
    )


def pick(observations: Any, index: int) -> Any:
    """One game's observation."""
    if isinstance(observations, dict):
        return {name: part[index] for name, part in observations.items()}
    return observations[index]


def _flat(results: Results) -> Array:
    tiles = results.tiles
    return _FLAT.take(tiles).reshape(len(tiles), -1)


def _compass(span: Array, results: Results) -> dict[str, Array]:
    return {"window": results.tiles, "to_treasure": results.to_treasure.astype(np.float32) / span}
