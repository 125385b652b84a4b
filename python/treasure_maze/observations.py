"""What a learner sees: each `view`, its space, and how it is made from results."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from gymnasium import spaces

from .backend import View
from .fields import Shape
from .results import Array, Results

WALL, OPEN, DOOR, PLAYER, UNSEEN = 0, 1, 7, 9, 255

_FLAT = np.ones(256, np.float32)
_FLAT[[WALL, DOOR, PLAYER, UNSEEN]] = 0, 0, 0.5, -1


class Observer(NamedTuple):
    view: View
    space: spaces.Space[Any]
    observe: Callable[[Results], Any]


def grid_view(shape: Shape) -> View:
    return View("grid", (shape.rows, shape.cols))


def count_states(shape: Shape) -> int:
    return shape.rows * shape.cols * (1 + shape.has_key)


def number_state(shape: Shape, row: Any, col: Any, has_key: Any) -> Any:
    """Row by row, and then again with the key. Takes numbers or arrays."""
    return (has_key * shape.rows + row) * shape.cols + col


def make_observer(name: str, shape: Shape) -> Observer:
    grid = grid_view(shape)
    if name == "grid":
        return Observer(
            grid, spaces.Box(0, UNSEEN if shape.sight else PLAYER, grid.size, np.uint8), _tiles
        )
    if name == "flat":
        space = spaces.Box(-1, 1, (shape.rows * shape.cols,), np.float32)
        return Observer(
            grid, space, lambda results: _FLAT[results.tiles].reshape(len(results.tiles), -1)
        )
    if name == "state":
        return Observer(
            View(None, (0, 0)),
            spaces.Discrete(count_states(shape)),
            lambda results: _states(shape, results),
        )
    if name not in ("window", "compass"):
        raise ValueError(f"view must be grid, window, compass, state or flat, not {name!r}.")
    if not shape.sight:
        raise ValueError(f"view={name!r} needs sight, such as sight=3.")
    window = View("window", (2 * shape.sight + 1, 2 * shape.sight + 1))
    window_space = spaces.Box(0, PLAYER, window.size, np.uint8)
    if name == "window":
        return Observer(window, window_space, _tiles)
    span = np.array([shape.rows - 1, shape.cols - 1], np.float32)
    return Observer(
        window,
        spaces.Dict(window=window_space, to_treasure=spaces.Box(-1, 1, (2,), np.float32)),
        lambda results: {
            "window": results.tiles,
            "to_treasure": results.to_treasure.astype(np.float32) / span,
        },
    )


def pick(observations: Any, index: int) -> Any:
    """One game's observation."""
    if isinstance(observations, dict):
        return {name: part[index] for name, part in observations.items()}
    return observations[index]


def _tiles(results: Results) -> Array:
    return results.tiles


def _states(shape: Shape, results: Results) -> Any:
    rows, cols = results.position.T
    return number_state(shape, rows, cols, results.has_key.astype(np.int64))
