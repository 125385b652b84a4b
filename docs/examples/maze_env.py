"""Gymnasium environments (1.1 or later) that play on a Treasure Maze server.

    env = MazeEnv(maze="original")
    envs = MazeVectorEnv(256, rows=12, cols=12, sight=2, random_start=True)

Keywords other than `url`, `random_start` and `observe` are the fields of POST /api/games. An
observation is the grid row by row, or with observe=False the player's [row, col].
reset(seed=N) makes a new game from that seed; any other reset keeps the maze.
"""

from __future__ import annotations

import json
import time
from http.client import HTTPConnection, HTTPSConnection
from typing import Any
from urllib.parse import urlsplit

import numpy as np
from gymnasium import Env
from gymnasium.spaces import Box, Discrete
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

Json = dict[str, Any]
Array = NDArray[Any]


class Games:
    """Some games on a server, stepped together over one connection."""

    def __init__(
        self,
        count: int,
        url: str = "http://localhost:8080",
        random_start: bool = False,
        observe: bool = True,
        **options: Any,
    ) -> None:
        self.url = urlsplit(url.rstrip("/"))
        kind = HTTPSConnection if self.url.scheme == "https" else HTTPConnection
        self.connection, self.last_call = kind(self.url.netloc), 0.0
        self.observe, self.options = observe, options
        # Without fog the grids never change, so they need not be sent again at each step.
        self.fetch_grids = observe and options.get("sight") is not None
        self.start = "random" if random_start else None
        games = [self.call("POST", "/api/games", **options) for _ in range(count)]
        self.ids: list[str] = [game["id"] for game in games]
        size = np.array([games[0]["rows"], games[0]["cols"]], np.float32)
        self.space = Box(-1, 1, (int(size.prod()),)) if observe else Box(0, size - 1)

    def call(self, method: str, path: str, **fields: Any) -> Json:
        return self.send(method, path, json.dumps(fields))

    def send(self, method: str, path: str, body: str) -> Json:
        if time.monotonic() - self.last_call > 1:
            self.connection.close()  # The server may have dropped an idle one; this reopens it.
        self.connection.request(method, self.url.path + path, body.encode())
        reply = self.connection.getresponse()
        data: Json = json.loads(reply.read() or "{}")
        self.last_call = time.monotonic()
        if reply.status >= 400:
            raise RuntimeError(data["detail"])
        return data

    def observations(self, rows: list[int], cols: list[int]) -> Array:
        if not self.observe:
            return np.array([rows, cols], np.float32).T
        grids = self.grids.copy()
        grids[np.arange(len(grids)), rows, cols] = 0.5
        return grids.reshape(len(grids), -1)

    def reset(self, seed: int | None) -> Array:
        if seed is not None:
            fields = [{**self.options, "seed": (seed + n) % 2**53} for n in range(len(self.ids))]
            self.delete()
            self.ids = [self.call("POST", "/api/games", **each)["id"] for each in fields]
        games = [self.call("POST", f"/api/games/{id}/reset", start=self.start) for id in self.ids]
        self.grids = np.array([game["maze"] for game in games], np.float32)
        return self.observations(*map(list, zip(*(game["player"] for game in games))))

    def step(self, actions: list[int]) -> tuple[Array, Array, Array, Array]:
        """Observations, rewards, terminations and truncations. A game that had ended is reset."""
        # Both sides handle a long list of ids faster as pairs than as JSON.
        pairs = f"ids={','.join(self.ids)}&actions={actions}&observe={self.fetch_grids}"
        pairs += "&columns=true&autoReset=true" + (f"&start={self.start}" if self.start else "")
        reply = self.send("POST", "/api/batch", pairs)
        if reply["errors"]:
            raise RuntimeError(reply["errors"][0]["error"]["detail"])
        if self.fetch_grids:
            self.grids = np.array(reply["envState"], np.float32).reshape(self.grids.shape)
        observations = self.observations(reply["row"], reply["col"])
        rewards = np.array(reply["reward"], np.float64)
        return observations, rewards, np.array(reply["terminated"]), np.array(reply["truncated"])

    def delete(self) -> None:
        while self.ids:
            self.call("DELETE", f"/api/games/{self.ids.pop()}")
        self.connection.close()


class MazeEnv(Env[Array, np.int64]):
    def __init__(self, **options: Any) -> None:
        self.games = Games(1, **options)
        self.observation_space, self.action_space = self.games.space, Discrete(4)

    def reset(self, *, seed: int | None = None, options: Json | None = None) -> tuple[Array, Json]:
        super().reset(seed=seed)
        return self.games.reset(seed)[0], {}

    def step(self, action: np.int64) -> tuple[Array, float, bool, bool, Json]:
        observations, rewards, terminated, truncated = self.games.step([int(action)])
        return observations[0], float(rewards[0]), bool(terminated[0]), bool(truncated[0]), {}

    def close(self) -> None:
        self.games.delete()


class MazeVectorEnv(VectorEnv[Array, Array, Array]):
    """Up to 4,096 games, with one call to the server for each step."""

    metadata = {"autoreset_mode": AutoresetMode.NEXT_STEP}

    def __init__(self, num_envs: int, **options: Any) -> None:
        self.num_envs, self.games = num_envs, Games(num_envs, **options)
        self.single_observation_space, self.single_action_space = self.games.space, Discrete(4)
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)

    def reset(self, *, seed: int | None = None, options: Json | None = None) -> tuple[Array, Json]:
        super().reset(seed=seed)
        return self.games.reset(seed), {}

    def step(self, actions: Array) -> tuple[Array, Array, Array, Array, Json]:
        return (*self.games.step(np.asarray(actions).tolist()), {})

    def close_extras(self, **kwargs: Any) -> None:
        self.games.delete()
