import copy

import gymnasium
import numpy as np
import pytest
from gymnasium.error import ResetNeeded
from gymnasium.vector import AutoresetMode, SyncVectorEnv
from gymnasium.wrappers.vector import RecordEpisodeStatistics

from support import SETUPS, assert_same, play
from treasure_maze import MazeEnv, MazeVectorEnv

COUNT = 6


def in_sync(setup, mode=AutoresetMode.NEXT_STEP):
    return SyncVectorEnv([lambda: MazeEnv(**setup)] * COUNT, autoreset_mode=mode)


@pytest.mark.parametrize("mode", [AutoresetMode.NEXT_STEP, AutoresetMode.SAME_STEP])
@pytest.mark.parametrize("setup", SETUPS)
def test_plays_as_gymnasiums_vector_of_single_games(setup, mode, url):
    envs = gymnasium.make_vec(
        "TreasureMaze-v0", COUNT, autoreset_mode=mode, url=url, **SETUPS[setup]
    )
    assert isinstance(envs, MazeVectorEnv)
    story = play(envs)
    assert_same(story, play(in_sync(SETUPS[setup], mode)))
    assert all(envs.observation_space.contains(each[0]) for each in story)
    assert any(step[2].any() or step[3].any() for step in story[1:-1])


def test_a_mask_resets_only_some_and_seeds_may_be_listed(url):
    def story(envs):
        told = [envs.reset(seed=[9, 8, 7, 1, 2, 3])]
        for seed, actions in enumerate(np.random.default_rng(2).integers(4, size=(60, COUNT))):
            told.append(envs.step(actions))
            ended = told[-1][2] | told[-1][3]
            if ended.any():
                told.append(
                    envs.reset(seed=seed if seed % 2 else None, options={"reset_mask": ended})
                )
        envs.close()
        return told

    setup, mode = SETUPS["window"], AutoresetMode.DISABLED
    assert_same(
        story(MazeVectorEnv(COUNT, autoreset_mode=mode, url=url, **setup)),
        story(in_sync(setup, mode)),
    )


def test_without_autoreset_an_ended_game_stops_the_step():
    envs = MazeVectorEnv(2, tiles=["SG", ".."], autoreset_mode="Disabled")
    envs.reset()
    envs.step([2, 3])
    with pytest.raises(ResetNeeded):
        envs.step([0, 0])


def test_what_a_step_returned_is_never_changed_later():
    envs = MazeVectorEnv(COUNT, **SETUPS["window"])
    envs.reset(seed=1)
    first = envs.step(np.full(COUNT, 2))
    kept = copy.deepcopy(first)
    play(envs)
    assert_same(first, kept)


def test_gymnasiums_wrappers_count_its_episodes():
    envs = RecordEpisodeStatistics(MazeVectorEnv(2, tiles=["S.G", "..."]))
    envs.reset()
    infos = [envs.step(np.array([2, 0]))[4] for _ in range(5)]
    assert infos[1]["episode"]["r"][0] == infos[4]["episode"]["r"][0] == pytest.approx(0.96)


@pytest.mark.parametrize("kind", [np.uint8, np.int32, np.uint64, ">i8"])
def test_takes_actions_of_any_whole_type_and_stride(kind):
    envs = MazeVectorEnv(2, tiles=["S.", ".G"])
    envs.reset()
    info = envs.step(np.array([2, 0, 3, 0], kind)[::2])[4]
    assert info["position"].tolist() == [[0, 1], [1, 0]]


@pytest.mark.parametrize("actions", [[2, 4], [2, -1], [2.0, 3.0], [True, True], [2], 2, [[2, 3]]])
def test_bad_actions_change_nothing(actions):
    envs = MazeVectorEnv(2, tiles=["S.", ".G"])
    envs.reset()
    with pytest.raises(ValueError, match="0"):
        envs.step(actions)
    assert envs.step([3, 3])[4]["position"].tolist() == [[1, 0], [1, 0]]


def test_takes_rewards_of_any_numpy_type():
    envs = MazeVectorEnv(1, tiles=["SCG", "..."], chests=np.array([0.3], np.float32))
    envs.reset()
    assert envs.step(np.array([2]))[1] == np.float32(0.3)


def test_one_whose_keywords_were_refused_closes_quietly():
    envs = MazeVectorEnv.__new__(MazeVectorEnv)
    with pytest.raises(TypeError, match="count is not a field"):
        envs.__init__(2, count=3)
    envs.close()
