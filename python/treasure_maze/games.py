"""Some games that are played together. Each public class is a thin layer over this one."""

import secrets
from collections.abc import Sequence
from typing import Any

import numpy as np
from gymnasium.error import ResetNeeded

from . import _core
from .backend import Backend, LocalBackend
from .fields import MAX_SEED, Shape, read_fields, read_maze_seed, read_start
from .observations import count_states, grid_view, make_observer, number_state
from .remote import RemoteBackend
from .results import Array, Results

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
        self.shape = Shape(*_core.Batch(fields, 1).describe())
        self.observer = make_observer(view, self.shape)
        self._backend: Backend = (
            LocalBackend(fields, count)
            if url is None
            else RemoteBackend(fields, count, url, patience)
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
            if maze_seed is None and index in created:
                wanted = (
                    None
                    if created[index] == self._chosen_mazes[index]
                    else self._chosen_mazes[index]
                )
            if index not in created or wanted is not None or start is not None:
                self._backend.reset(index, wanted, start)
            if maze_seed is not None and self._keeps_maze:
                self._chosen_mazes[index] = maze_seed
        view = self.observer.view
        return self._checked(
            Results(self._backend.look(0, self.count, view), self.count, view.size)
        )

    def step(self, actions: Any) -> Results:
        """A game that had ended is reset instead."""
        actions = np.asarray(actions)
        if actions.shape != (self.count,) or actions.dtype.kind not in "iu":
            raise ValueError(f"Give one whole number from 0 to 3 for each of {self.count} games.")
        self._check_begun()
        view = self.observer.view
        packed = _core.pack_actions(np.ascontiguousarray(actions, np.int64))
        return self._checked(
            Results(self._backend.step(packed, view, self._random_start), self.count, view.size)
        )

    def grids(self) -> Array:
        """Each game's tile codes, as far as its player has seen them."""
        self._check_begun()
        view = grid_view(self.shape)
        return Results(self._backend.look(0, self.count, view), self.count, view.size).tiles

    def model(self) -> Model:
        """The first game's transitions, as Gymnasium's toy environments give them."""
        if not self._has_begun:
            self.reset()
        states, transitions = self._backend.model()
        numbers = [number_state(self.shape, *state) for state in states]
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

    def _check_begun(self) -> None:
        if not self._has_begun:
            raise ResetNeeded("Call reset first.")

    def _checked(self, results: Results) -> Results:
        if None in results.endings.values():
            # A packed reply gives no cause, but a reset of the same game will.
            failed = next(index for index, reason in results.endings.items() if reason is None)
            self._backend.reset(failed, None, None)
            raise RuntimeError(f"Game {failed} could not take its step.")
        return results
