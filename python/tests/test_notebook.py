import numpy as np
import pytest

from treasure_maze import TreasureMaze

MAZE = np.array([[1.0, 0.0, 1.0], [1.0, 1.0, 1.0], [0.0, 0.0, 1.0]])


def test_plays_as_the_notebook_expects(url):
    game = TreasureMaze(MAZE, url=url)
    assert game.free_cells == [(0, 0), (0, 2), (1, 0), (1, 1), (1, 2)]
    assert game.observe().tolist() == [[0.5, 0, 1, 1, 1, 1, 0, 0, 1]]
    assert (game.valid_actions(), game.valid_actions((1, 2))) == ([3], [0, 1, 3])
    assert (game.target, game.min_reward, game.state) == ((2, 2), -4.5, (0, 0, "start"))
    np.testing.assert_array_equal(game.maze, MAZE)

    assert game.act(2)[1:] == (-0.75, "not_over")
    assert game.state == (0, 0, "invalid")
    game.reset((1, 1))
    assert game.free_cells == [(0, 0), (0, 2), (1, 0), (1, 1), (1, 2)]
    assert [game.act(action)[1] for action in (2, 0, 2)] == [-0.04, -0.25, -0.25]
    observation, reward, status = game.act(np.int64(3))
    assert (observation[0, 8], reward, status, game.total_reward) == (0.5, 1, "win", 0.46)
    with pytest.raises(RuntimeError, match="reset"):
        game.act(0)
    game.close()


def test_a_step_into_a_pit_is_valid_though_it_ends_where_it_began():
    game = TreasureMaze("cliff")
    assert game.act(2)[1:] == (-100, "not_over")
    assert game.state == (3, 0, "valid")
    game.act(0)
    assert game.state == (3, 0, "invalid")


def test_loses_below_the_floor():
    game = TreasureMaze(MAZE, (0, 2))
    assert [game.act(1)[2] for _ in range(7)] == ["not_over"] * 6 + ["lose"]
