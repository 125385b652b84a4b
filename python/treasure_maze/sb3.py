"""A VecEnv for Stable-Baselines3, which steps all its games in one call."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from gymnasium.spaces import Discrete
from stable_baselines3.common.vec_env import VecEnv

from ._core import pack_actions
from .env import MazeEnv
from .fields import Array
from .games import Games
from .observations import pick
from .render import check_render_mode, draw

Indices = None | int | Iterable[int]


class MazeVecEnv(VecEnv):
    """Takes the keywords of MazeEnv. Only a game that has just ended has anything in its info."""

    def __init__(self, num_envs: int, render_mode: str | None = None, **keywords: Any) -> None:
        check_render_mode(render_mode)
        self.render_mode = render_mode
        self._games = Games(num_envs, **keywords)
        self._observe = self._games.observer.observe
        self._actions: Array | None = None
        super().__init__(num_envs, self._games.observer.space, Discrete(4))
        self.metadata = dict(MazeEnv.metadata)

    def reset(self) -> Any:
        seeds = self._seeds if any(seed is not None for seed in self._seeds) else None
        if any(options != self._options[0] for options in self._options):
            raise ValueError("All the games of a MazeVecEnv take the same options.")
        self._results = self._games.reset(seeds, self._options[0])
        self._reset_seeds()
        self._reset_options()
        return self._observe(self._results)

    def step_async(self, actions: Array) -> None:
        self._actions = actions

    def step_wait(self) -> tuple[Any, Array, Array, list[dict[str, Any]]]:
        self._results = results = self._games.step(pack_actions(self._actions, self.num_envs))
        observations, ended = self._observe(results), results.ended
        infos: list[dict[str, Any]] = [{} for _ in range(self.num_envs)]
        if results.any_ended:
            indices, truncated = np.flatnonzero(ended).tolist(), results.truncated
            for index in indices:
                infos[index] = {
                    **results.info_of(index),
                    "terminal_observation": pick(observations, index),
                    "TimeLimit.truncated": bool(truncated[index]),
                }
            self._results = self._games.reset(indices=indices)
            observations = self._observe(self._results)
        return observations, results.reward, ended, infos

    def action_masks(self) -> Array:
        """For MaskablePPO."""
        return self._results.action_mask.astype(np.bool_)

    def get_images(self) -> list[Any]:
        return [draw(tiles, "rgb_array") for tiles in self._games.grids()]

    def close(self) -> None:
        self._games.close()

    def get_attr(self, attr_name: str, indices: Indices = None) -> list[Any]:
        return [getattr(self, attr_name) for _ in self._get_indices(indices)]

    def set_attr(self, attr_name: str, value: Any, indices: Indices = None) -> None:
        setattr(self, attr_name, value)

    def env_method(
        self, method_name: str, *args: Any, indices: Indices = None, **kwargs: Any
    ) -> list[Any]:
        """Calls a method that gives an item for each game, such as action_masks."""
        items = getattr(self, method_name)(*args, **kwargs)
        return [items[index] for index in self._get_indices(indices)]

    def env_is_wrapped(self, wrapper_class: type, indices: Indices = None) -> list[bool]:
        return [False for _ in self._get_indices(indices)]
