import copy

import numpy as np
import pytest

from support import SETUPS, assert_same

pytest.importorskip("stable_baselines3")

from stable_baselines3 import PPO  # noqa: E402
from stable_baselines3.common.env_util import make_vec_env  # noqa: E402
from stable_baselines3.common.vec_env import VecMonitor  # noqa: E402

from treasure_maze.sb3 import MazeVecEnv  # noqa: E402


@pytest.mark.parametrize("setup", ["state", "window", "compass"])
def test_plays_as_make_vec_env_does(setup, url):
    theirs = make_vec_env("TreasureMaze-v0", 4, seed=3, env_kwargs=SETUPS[setup])
    ours = MazeVecEnv(4, url=url, **SETUPS[setup])
    ours.seed(3)
    assert_same(ours.reset(), theirs.reset())
    for actions in np.random.default_rng(1).integers(4, size=(60, 4)):
        *arrays, infos = ours.step(actions)
        *wanted, wanted_infos = theirs.step(actions)
        assert_same(arrays, wanted)
        for ended, info, full in zip(wanted[2], infos, wanted_infos, strict=True):
            assert ("terminal_observation" in info) == ended
            assert_same(info, {name: full[name] for name in info})
    ours.close()


def test_a_copy_goes_on_as_the_original_does():
    envs = MazeVecEnv(4, **SETUPS["compass"])
    envs.reset()
    twin = copy.deepcopy(envs)
    assert_same(twin.action_masks(), envs.action_masks())
    for actions in np.random.default_rng(1).integers(4, size=(30, 4)):
        assert_same(twin.step(actions), envs.step(actions))


def test_ppo_trains_on_it():
    envs = VecMonitor(MazeVecEnv(8, **SETUPS["compass"]))
    model = PPO("MultiInputPolicy", envs, n_steps=16, n_epochs=1, seed=1).learn(256)
    assert len(model.ep_info_buffer) >= 16
