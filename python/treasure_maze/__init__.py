"""Treasure Maze for Gymnasium. Importing this registers TreasureMaze-v0."""

import gymnasium

from .client import ServerError
from .env import MazeEnv
from .notebook import TreasureMaze
from .vector import MazeVectorEnv

__all__ = ["MazeEnv", "MazeVectorEnv", "ServerError", "TreasureMaze"]

gymnasium.register(
    "TreasureMaze-v0",
    entry_point="treasure_maze:MazeEnv",
    vector_entry_point="treasure_maze:MazeVectorEnv",
)
