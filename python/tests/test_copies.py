import copy
import multiprocessing
import pickle

import gymnasium
import numpy as np
import pytest

from support import SETUPS, assert_same, play
from treasure_maze import MazeEnv, MazeVectorEnv, TreasureMaze

ACTIONS = np.random.default_rng(1).integers(4, size=(90, 4))


def pickled(thing):
    return pickle.loads(pickle.dumps(thing))


def go_on(env):
    story = [env.render()]
    for action in ACTIONS[:, 0]:
        story.append(env.step(action))
        if story[-1][2] or story[-1][3]:
            story.append(env.reset())
    return story


@pytest.mark.parametrize("copy_of", [copy.deepcopy, pickled])
@pytest.mark.parametrize("setup", SETUPS)
def test_a_copy_goes_on_as_the_original_does(setup, copy_of):
    envs = MazeVectorEnv(4, render_mode="ansi", **SETUPS[setup])
    envs.reset(seed=3)
    copies, story = [], []
    for actions in ACTIONS:
        copies.append((copy_of(envs), envs.render()))
        story.append(envs.step(actions))
    for turn in range(0, len(ACTIONS), 13):
        twin, pictures = copies[turn]
        assert twin.render() == pictures
        assert_same([twin.step(actions) for actions in ACTIONS[turn:]], story[turn:])


def test_a_wrapped_game_goes_on_in_another_process():
    env = gymnasium.make("TreasureMaze-v0", render_mode="ansi", **SETUPS["narrow"])
    env.reset(seed=1, options={"seed": 9})
    env.step(2)
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        assert_same(pool.apply(go_on, [env]), go_on(env))


def test_the_notebooks_class_keeps_what_it_has_visited():
    game = TreasureMaze("original")
    game.act(3)
    twin = pickled(game)
    assert (twin.state, twin.observe().tolist()) == (game.state, game.observe().tolist())
    assert (twin.act(1)[1], twin.total_reward, game.total_reward) == (-0.25, -0.29, -0.04)


def test_one_on_a_server_is_copied_only_until_it_has_games(server_url):
    envs = MazeVectorEnv(2, url=server_url, **SETUPS["window"])
    assert_same(play(pickled(envs)), play(envs))
    with MazeEnv(url=server_url) as env:
        env.reset()
        with pytest.raises(TypeError, match="only before its first reset"):
            copy.deepcopy(env)
