"""Usage: check_maze_env.py SERVER_URL, with docs/examples on PYTHONPATH."""

import sys
import warnings
from functools import partial

import numpy as np
from gymnasium.utils.env_checker import check_env, data_equivalence
from gymnasium.vector import SyncVectorEnv
from maze_env import MazeEnv, MazeVectorEnv

warnings.simplefilter("error")
url = sys.argv[1]


def check_vector_matches_single_envs(options):
    """check_env takes no vector, so hold ours to Gymnasium's own vector of checked envs."""
    ours = MazeVectorEnv(5, url=url, **options)
    theirs = SyncVectorEnv([partial(MazeEnv, url=url, **options)] * 5)
    assert ours.observation_space == theirs.observation_space
    assert ours.action_space == theirs.action_space
    assert data_equivalence(ours.reset(seed=7), theirs.reset(seed=7), exact=True)
    ours.action_space.seed(7)
    endings = 0
    for _ in range(60):
        actions = ours.action_space.sample()
        step = ours.step(actions)
        assert data_equivalence(step, theirs.step(actions), exact=True)
        endings += np.sum(step[2] | step[3])
    assert endings >= 5
    ours.close()
    theirs.close()


def check_observations_match_the_server(options):
    env = MazeEnv(url=url, **options)
    env.action_space.seed(7)
    for turn in range(60):
        observation, *_ = env.step(env.action_space.sample()) if turn else env.reset(seed=7)
        game = env.games.call("GET", f"/api/games/{env.games.ids[0]}")
        assert observation.tolist() == game["envState" if env.games.observe else "player"]


for options in [
    {"maze": "original", "maxTurns": 20},
    {"rows": 4, "cols": 6, "sight": 1, "random_start": True},
    {"rows": 3, "cols": 3, "observe": False},
]:
    check_env(MazeEnv(url=url, **options), skip_render_check=True)
    check_vector_matches_single_envs(options)
    check_observations_match_the_server(options)

env = MazeEnv(url=url, maze=["SG", ".."], maxTurns=1)
env.reset()
assert env.step(2)[1:4] == (1, True, False)
env.reset()
assert env.step(3)[1:4] == (-0.04, False, True)

env = MazeEnv(url=url)
assert not np.array_equal(env.reset(seed=1)[0], env.reset(seed=2)[0])
print("all checks passed")
