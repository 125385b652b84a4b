"""Some games that are played together. Each public class is a thin layer over this one."""

import secrets
from collections.abc import Sequence
from typing import Any, NoReturn

import numpy as np
from gymnasium.error import ResetNeeded

from ._core import Batch, Results
from .backend import Backend
from .fields import MAX_SEED, Array, Shape, read_fields, read_maze_seed, read_start
from .observations import count_states, make_observer
from .remote import RemoteBackend

Model = dict[int, dict[int, list[tuple[float, int, float, bool]]]]


class Games:
    def __init__(
        self,
        count: int,
        /,
        view: str = "grid",
        url: str | None = None,
        patience: float = 120,
        **keywords: Any,
    ) -> None:
        fields = read_fields(keywords)
        self._random_start = read_start(fields.get("start")) == "random"
        if self._random_start:
            del fields["start"]
        self.count = count
        self.shape = Shape(*Batch(fields, 1).describe())
        self.observer = make_observer(view, self.shape)
        self._view = self.observer.view
        self._backend: Backend = (
            Batch(fields, count)
            if url is None
            else RemoteBackend(fields, self.shape, count, url, patience)
        )
        self._own_seed = read_maze_seed(fields.get("seed"))
        # A seed chooses the maze only where there is one generated maze for the whole game.
        self._keeps_maze = self.shape.generated and not self.shape.new_maze
        self._chosen_mazes = [self._own_seed if self._keeps_maze else None] * count
        self._has_begun = False
        self.resets = 0

    def reset(
        self,
        seed: int | Sequence[int | None] | None = None,
        options: dict[str, Any] | None = None,
        indices: Sequence[int] | None = None,
    ) -> Results:
        """Begins an episode in the games at `indices`, or in all, and reports on all."""
        options = dict(options or {})
        maze_seed = read_maze_seed(options.pop("seed", None))
        start = read_start(options.pop("start", "random" if self._random_start else None))
        if options:
            raise ValueError(f"A reset's options are seed and start, not {', '.join(options)}.")
        if indices is not None and not self._has_begun:
            raise ResetNeeded("Reset all the games before you reset only some.")
        chosen = range(self.count) if indices is None else indices
        created = self._create(seed, chosen)
        self._has_begun = True
        self.resets += 1
        for index in chosen:
            wanted = maze_seed
            if wanted is None and index in created and created[index] != self._chosen_mazes[index]:
                wanted = self._chosen_mazes[index]
            if index not in created or wanted is not None or start is not None:
                self._backend.reset(index, wanted, start)
            if maze_seed is not None and self._keeps_maze:
                self._chosen_mazes[index] = maze_seed
        results = self._backend.look(self._view)
        if results.any_failed:
            self._raise_failure(results)
        return results

    def step(self, actions: bytes) -> Results:
        """A game that had ended is reset instead."""
        if not self._has_begun:
            raise ResetNeeded("Call reset first.")
        results = self._backend.step(actions, self._view, self._random_start)
        if results.any_failed:
            self._raise_failure(results)
        return results

    def grids(self) -> Array:
        """Each game's tile codes, as far as its player has seen them."""
        if not self._has_begun:
            raise ResetNeeded("Call reset first.")
        return self._backend.look("grid").tiles

    def model(self) -> Model:
        """The first game's transitions, as Gymnasium's toy environments give them."""
        if not self._has_begun:
            self.reset()
        states, transitions = self._backend.model()
        rows, cols = self.shape.rows, self.shape.cols
        numbers = [(has_key * rows + row) * cols + col for row, col, has_key in states]
        model: Model = {
            number: {action: [(1.0, number, 0.0, True)] for action in range(4)}
            for number in range(count_states(self.shape))
        }
        for number, by_action in zip(numbers, transitions, strict=True):
            for action, outcomes in enumerate(by_action):
                if outcomes:
                    model[number][action] = [
                        (float(chance), numbers[after], float(reward), ends)
                        for chance, after, reward, ends in outcomes
                    ]
        return model

    def close(self) -> None:
        self._backend.close()

    def _create(
        self, seed: int | Sequence[int | None] | None, indices: Sequence[int]
    ) -> dict[int, int]:
        """Makes new games where a seed is given or there are none yet, and gives their seeds."""
        if seed is None and self._has_begun:
            return {}
        if seed is None:
            seed = secrets.randbelow(MAX_SEED) if self._own_seed is None else self._own_seed
        if isinstance(seed, int | np.integer):
            first = int(seed) % (MAX_SEED + 2 - self.count)
            if len(indices) == self.count:
                self._backend.create(0, self.count, first)
                return {index: first + index for index in indices}
            seed = range(first, first + self.count)
        if len(seed) != self.count:
            raise ValueError(f"Give one seed, or one for each of the {self.count} games.")
        created = {}
        for index in indices:
            own = seed[index]
            if own is not None or not self._has_begun:
                created[index] = secrets.randbelow(MAX_SEED) if own is None else int(own) & MAX_SEED
                self._backend.create(index, 1, created[index])
        return created

    def _raise_failure(self, results: Results) -> NoReturn:
        # A packed reply gives no cause, but a reset of the same game will.
        failed = int(results.failed.argmax())
        self._backend.reset(failed, None, None)
        raise RuntimeError(f"Game {failed} could not take its step.")
