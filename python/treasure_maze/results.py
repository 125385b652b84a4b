"""How some games stand, read from the bytes of a packed batch."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _core

Array = NDArray[Any]

BYTES_BEFORE_VIEWS = 13
BYTES_AFTER_VIEWS = 2


def packed_size(count: int, view_size: int) -> int:
    return count * (BYTES_BEFORE_VIEWS + view_size + BYTES_AFTER_VIEWS)


class Results:
    """Each array has a row for each game, and is the caller's to keep."""

    def __init__(self, packed: Array, count: int, view: tuple[int, int]) -> None:
        bits = np.empty((5, count), np.bool_)
        places = np.empty((2, count, 2), np.int32)
        self.action_mask: Array = np.empty((count, 4), np.int8)
        self.endings = _core.unpack(packed, view[0] * view[1], bits, self.action_mask, places)
        self.terminated: Array = bits[0]
        self.truncated: Array = bits[1]
        self.ended: Array = bits[2]
        self.won: Array = bits[3]
        self.has_key: Array = bits[4]
        self.position: Array = places[0]
        self.to_treasure: Array = places[1]
        self.reward: Array = np.ndarray((count,), "<f4", packed)
        self.tiles: Array = np.ndarray((count, *view), np.uint8, packed, count * BYTES_BEFORE_VIEWS)

    def info_of(self, index: int) -> dict[str, Any]:
        info = {
            "action_mask": self.action_mask[index],
            "position": self.position[index],
            "to_treasure": self.to_treasure[index],
            "has_key": bool(self.has_key[index]),
        }
        if index in self.endings:
            info["reason"] = self.endings[index]
            info["is_success"] = bool(self.won[index])
        return info
