"""A grid of tile codes, as text or as a picture."""

import numpy as np

from . import _core
from .fields import Array

RENDER_MODES = ["ansi", "rgb_array"]

_COLOURS = {
    "#": (20, 33, 48),
    ".": (226, 240, 247),
    "G": (214, 40, 40),
    "~": (176, 141, 87),
    "O": (33, 80, 160),
    "$": (250, 204, 21),
    "K": (168, 85, 247),
    "D": (88, 28, 135),
    "C": (249, 146, 96),
    "P": (46, 160, 67),
    "?": (130, 138, 148),
}
_PALETTE = np.array([_COLOURS[chr(symbol)] for symbol in _core.SYMBOLS], np.uint8)
_PICTURE_SIDE = 512


def check_render_mode(mode: str | None) -> None:
    if mode is not None and mode not in RENDER_MODES:
        raise ValueError(f"render_mode must be ansi or rgb_array, not {mode!r}.")


def draw(tiles: Array, mode: str) -> str | Array:
    if mode == "ansi":
        return "".join(row.tobytes().translate(_core.SYMBOLS).decode() + "\n" for row in tiles)
    # Video encoders want even sides.
    scale = 2 * max(1, _PICTURE_SIDE // 2 // max(tiles.shape))
    picture: Array = _PALETTE[tiles].repeat(scale, axis=0).repeat(scale, axis=1)
    return picture
