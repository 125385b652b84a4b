"""One game, as a Gymnasium Env."""

from typing import Any

import numpy as np
from gymnasium import Env
from gymnasium.error import ResetNeeded
from gymnasium.spaces import Discrete

from ._core import pack_action
from .games import Games, Model
from .observations import pick
from .render import RENDER_MODES, check_render_mode, draw


class MazeEnv(Env[Any, np.int64]):
    """Its keywords are a new game's fields, with `view`, `url` and `patience`."""

    metadata: dict[str, Any] = {"render_modes": RENDER_MODES, "render_fps": 8}

    def __init__(self, render_mode: str | None = None, **keywords: Any) -> None:
        check_render_mode(render_mode)
        self.render_mode = render_mode
        self._games = Games(1, **keywords)
        self._observe = self._games.observer.observe
        self.observation_space = self._games.observer.space
        self.action_space = Discrete(4)
        self._has_ended = False
        self._model: tuple[int, Model] | None = None

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Any, dict[str, Any]]:
        super().reset(seed=seed)
        results = self._games.reset(seed, options)
        self._has_ended = False
        return pick(self._observe(results), 0), results.info_of(0)

    def step(self, action: np.int64 | int) -> tuple[Any, float, bool, bool, dict[str, Any]]:
        if self._has_ended:
            raise ResetNeeded("The episode has ended. Call reset.")
        results = self._games.step(pack_action(action))
        reward, terminated, truncated = results.outcome_of(0)
        self._has_ended = terminated or truncated
        return pick(self._observe(results), 0), reward, terminated, truncated, results.info_of(0)

    @property
    def P(self) -> Model:
        """P[state][action] lists (chance, next state, reward, terminated), as for view="state"."""
        if self._model is None or self._model[0] != self._games.resets:
            model = self._games.model()
            self._model = (self._games.resets, model)
        return self._model[1]

    def render(self) -> Any:
        return draw(self._games.grids()[0], self.render_mode) if self.render_mode else None

    def close(self) -> None:
        self._games.close()
