"""Many games, as a Gymnasium VectorEnv that steps them all in one call."""

from typing import Any

import numpy as np
from gymnasium.error import ResetNeeded
from gymnasium.spaces import Discrete
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space

from ._core import Results, pack_actions
from .env import MazeEnv
from .fields import Array
from .games import Games
from .observations import pick
from .render import check_render_mode, draw

Info = dict[str, Any]


class MazeVectorEnv(VectorEnv[Any, Array, Array]):
    """Plays as a SyncVectorEnv of MazeEnvs with the same keywords would."""

    metadata = {**MazeEnv.metadata, "autoreset_mode": AutoresetMode.NEXT_STEP}

    def __init__(
        self,
        num_envs: int = 1,
        render_mode: str | None = None,
        autoreset_mode: str | AutoresetMode = AutoresetMode.NEXT_STEP,
        **keywords: Any,
    ) -> None:
        check_render_mode(render_mode)
        self.num_envs, self.render_mode = num_envs, render_mode
        self._autoreset = AutoresetMode(autoreset_mode)
        self.metadata = {**self.metadata, "autoreset_mode": self._autoreset}
        self._games = Games(num_envs, **keywords)
        self._observe = self._games.observer.observe
        self.single_observation_space = self._games.observer.space
        self.single_action_space = Discrete(4)
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)
        self._awaits_reset = False
        self._all = np.ones(num_envs, np.bool_)
        self._all.flags.writeable = False

    def reset(
        self, *, seed: int | list[int | None] | None = None, options: Info | None = None
    ) -> tuple[Any, Info]:
        super().reset(seed=seed if isinstance(seed, int) else None)
        options = dict(options or {})
        mask = options.pop("reset_mask", None)
        if mask is not None:
            mask = np.array(mask)
            if mask.shape != (self.num_envs,) or mask.dtype != np.bool_:
                raise ValueError(f"reset_mask must be an array of {self.num_envs} booleans.")
        indices = None if mask is None else np.flatnonzero(mask).tolist()
        results = self._games.reset(seed, options, indices)
        self._note_endings(results)
        return self._observe(results), _info(results, self._all if mask is None else mask)

    def step(self, actions: Array) -> tuple[Any, Array, Array, Array, Info]:
        if self._awaits_reset:
            raise ResetNeeded("A game has ended. Reset it with options={'reset_mask': ended}.")
        results = self._games.step(pack_actions(actions, self.num_envs))
        observations, info = self._observe(results), _info(results, self._all)
        if results.any_ended:
            _add_endings(info, results)
            if self._autoreset is AutoresetMode.SAME_STEP:
                observations, info = self._reset_at_once(results, observations, info)
            self._note_endings(results)
        return observations, results.reward, results.terminated, results.truncated, info

    def render(self) -> tuple[Any, ...] | None:
        mode = self.render_mode
        return tuple(draw(tiles, mode) for tiles in self._games.grids()) if mode else None

    def close_extras(self, **kwargs: Any) -> None:
        # Gymnasium also closes one whose keywords were refused.
        if hasattr(self, "_games"):
            self._games.close()

    def _note_endings(self, results: Results) -> None:
        self._awaits_reset = self._autoreset is AutoresetMode.DISABLED and results.any_ended

    def _reset_at_once(self, results: Results, observations: Any, info: Info) -> tuple[Any, Info]:
        ended, final = results.ended, np.empty(self.num_envs, object)
        indices = np.flatnonzero(ended).tolist()
        for index in indices:
            final[index] = pick(observations, index)
        fresh = self._games.reset(indices=indices)
        return self._observe(fresh), {
            **_info(fresh, self._all),
            "final_obs": final,
            "_final_obs": ended,
            "final_info": {name: ended if name[0] == "_" else each for name, each in info.items()},
            "_final_info": ended,
        }


def _info(results: Results, present: Array) -> Info:
    """Beside each entry, Gymnasium wants a mask of the games that have it."""
    return {
        "action_mask": results.action_mask,
        "_action_mask": present,
        "position": results.position,
        "_position": present,
        "to_treasure": results.to_treasure,
        "_to_treasure": present,
        "has_key": results.has_key,
        "_has_key": present,
    }


def _add_endings(info: Info, results: Results) -> None:
    info["reason"] = results.reason
    info["is_success"] = results.won
    info["_reason"] = info["_is_success"] = results.ended
