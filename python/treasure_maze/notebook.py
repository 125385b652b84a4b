"""The TreasureMaze class of the course notebook, on this project's rules."""

from typing import Any

import numpy as np

from ._core import Results, pack_action, ways_out
from .fields import Array
from .games import Games
from .observations import OPEN

Cell = tuple[int, int]


class TreasureMaze:
    """`maze` has 1 for an open cell and 0 for a wall. Keywords are those of MazeEnv."""

    def __init__(self, maze: Any = None, pirate: Cell | None = None, **keywords: Any) -> None:
        self._games = Games(1, view="flat", maze=maze, **{"start": pirate, **keywords})
        self.min_reward = self._games.shape.min_reward
        self.reset()

    def reset(self, pirate: Cell | None = None) -> None:
        """Begins an episode on that free cell, or on the maze's own start."""
        self._show(self._games.reset(options=None if pirate is None else {"start": pirate}))
        self.total_reward = 0.0
        self.state = (*self.pirate, "start")
        self.target = _cell(self._results.position[0] + self._results.to_treasure[0])
        self._first_tiles: Array = self._results.tiles[0].copy()
        self._first_tiles[self.pirate] = OPEN
        self._free_cells: list[Cell] | None = None

    def act(self, action: int) -> tuple[Array, float, str]:
        """Gives the observation, the reward, and "win", "lose" or "not_over"."""
        if self._results.any_ended:
            raise RuntimeError("The episode has ended. Call reset.")
        before = self.pirate
        packed = pack_action(action)
        self._show(self._games.step(packed))
        reward, terminated, _ = self._results.outcome_of(0)
        self.total_reward = round(self.total_reward + reward, 4)
        mode = "blocked" if terminated and self._results.reason[0] == "blocked" else "invalid"
        # A pit may put the pirate back on the cell that it left.
        is_valid = self.pirate != before or packed[0] in self.valid_actions()
        self.state = (*self.pirate, "valid" if is_valid else mode)
        return self.observe(), reward, self.game_status()

    def observe(self) -> Array:
        """One row: 0 for a wall, 1 for an open cell, 0.5 for the pirate, and -1 under fog."""
        observation: Array = self._games.observer.observe(self._results)
        return observation

    def game_status(self) -> str:
        if not self._results.any_ended:
            return "not_over"
        return "win" if self._results.won[0] else "lose"

    def valid_actions(self, cell: Cell | None = None) -> list[int]:
        """Those that are not a bump, from the pirate's cell unless another is given."""
        tiles = self._results.tiles[0]
        bits = ways_out(tiles, tiles.shape[1], self.pirate if cell is None else cell)
        return [action for action in range(4) if bits >> action & 1]

    @property
    def free_cells(self) -> list[Cell]:
        """The open cells other than the treasure, on any of which an episode may begin."""
        if self._free_cells is None:
            self._free_cells = [
                (row, col) for row, col in np.argwhere(self._first_tiles == OPEN).tolist()
            ]
        return self._free_cells

    @property
    def maze(self) -> Array:
        """The grid as `observe` gives it, without the pirate."""
        return np.ceil(self.observe()).reshape(self._first_tiles.shape)

    def close(self) -> None:
        self._games.close()

    def _show(self, results: Results) -> None:
        self._results = results
        self.pirate = _cell(results.position[0])


def _cell(pair: Array) -> Cell:
    row, col = pair.tolist()
    return row, col
