import gymnasium
import numpy as np
import pytest
from gymnasium.error import ResetNeeded
from gymnasium.utils.env_checker import check_env

from support import SETUPS
from treasure_maze import MazeEnv, ServerError

ROUTE = ["LURD".index(letter) for letter in "DDRRUURRRRRDDDLLLDDDRRRD"]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("setup", SETUPS)
def test_passes_gymnasiums_checks(setup, url):
    with gymnasium.make("TreasureMaze-v0", url=url, **SETUPS[setup]) as env:
        check_env(env.unwrapped)


def test_wins_the_original_maze_and_says_how(url):
    with MazeEnv(maze="original", url=url, render_mode="ansi") as env:
        grid, info = env.reset()
        assert (grid[0, 0], grid[0, 1], grid[7, 7]) == (9, 0, 2)
        assert info["action_mask"].tolist() == [0, 0, 0, 1]
        assert info["to_treasure"].tolist() == [7, 7]
        assert env.render().splitlines()[:2] == ["P#......", ".#...#.."]
        steps = [env.step(action) for action in ROUTE]
        assert [step[1] for step in steps] == [-0.04] * 23 + [1]
        assert steps[-1][2:4] == (True, False)
        assert (steps[-1][4]["reason"], steps[-1][4]["is_success"]) == ("treasure", True)
        assert "reason" not in steps[-2][4]
        with pytest.raises(ResetNeeded):
            env.step(0)


def test_a_picture_shows_each_tile_in_its_own_colour():
    env = MazeEnv(tiles=["S.#~O", "$KDCG"], render_mode="rgb_array")
    env.reset()
    picture = env.render()
    assert picture.shape[0] * 5 == picture.shape[1] * 2
    assert len(np.unique(picture.reshape(-1, 3), axis=0)) == 10


def test_seeding_changes_the_luck_but_not_a_chosen_maze(url):
    def first_grid(env, **reset):
        return env.reset(**reset)[0].tolist()

    def path(env, seed):
        env.reset(seed=seed)
        return [env.step(2)[4]["position"].tolist() for _ in range(12)]

    with MazeEnv(url=url) as free, MazeEnv(url=url, seed=5, slip=0.7) as chosen:
        five = first_grid(free, seed=5)
        assert first_grid(free) == five != first_grid(free, seed=6)
        assert first_grid(chosen) == first_grid(chosen, seed=6) == five
        assert path(chosen, 1) == path(chosen, 1) != path(chosen, 2)
        assert first_grid(free, options={"seed": 5}) == first_grid(free, seed=2**63) == five


def test_a_reset_takes_a_start(url):
    with MazeEnv(maze="original", url=url) as env:
        assert env.reset(options={"start": (2, 3)})[1]["position"].tolist() == [2, 3]
        starts = {tuple(env.reset(options={"start": "random"})[1]["position"]) for _ in range(30)}
        assert len(starts) > 10
        with pytest.raises((ValueError, ServerError), match="start"):
            env.reset(options={"start": (0, 1)})
        assert env.reset()[1]["position"].tolist() == [0, 0]


def test_a_maze_may_be_an_array_rows_or_a_file(tmp_path):
    file = tmp_path / "maze.txt"
    file.write_bytes(b"\xef\xbb\xbfS#.\r\n..G\r\n")
    matrix = [[1, 0, 1], [1, 1, 1]]
    for maze in (
        matrix,
        np.array(matrix, bool),
        np.array(matrix, np.float32),
        ["S#.", "..G"],
        file,
        file.read_bytes(),
    ):
        assert MazeEnv(maze=maze).reset()[0].tolist() == [[9, 0, 1], [1, 1, 2]]
    assert MazeEnv(maze=1 - np.array(matrix), wall=1).reset()[0].tolist() == [[9, 0, 1], [1, 1, 2]]


@pytest.mark.parametrize(
    "name, id", [("frozen-lake", "FrozenLake-v1"), ("frozen-lake-8x8", "FrozenLake8x8-v1")]
)
def test_p_is_gymnasiums_own(name, id, url):
    theirs = gymnasium.make(id).unwrapped.P
    with MazeEnv(maze=name, view="state", url=url) as env:
        assert env.P.keys() == theirs.keys()
        for state in theirs:
            # FrozenLake numbers its actions left, down, right, up.
            for action, their_action in enumerate([0, 3, 2, 1]):
                rounded = [
                    sorted((round(chance, 12), *rest) for chance, *rest in outcomes)
                    for outcomes in (env.P[state][action], theirs[state][their_action])
                ]
                assert rounded[0] == rounded[1]


@pytest.mark.parametrize(
    "keywords, message",
    [
        (dict(rows=1), "rows must be a whole number from 2 to 2048"),
        (dict(rows=True), "rows must be a whole number"),
        (dict(generator=1), "generator must be classic, "),
        (dict(rewards={"wall": "x"}), "rewards.wall must be a number"),
        (dict(colums=3), "colums is not a field"),
        (dict(view="window"), "needs sight"),
        (dict(wall=1), "wall says how to read a maze that you give"),
        (dict(view="all"), "view must be"),
        (dict(start="middle"), "start must be"),
        (dict(start=(9, 9)), r"start is \[9, 9\], which is outside"),
        (dict(maze="lake"), "maze must be original, "),
        (dict(maze=[[1, 1], [1]]), "maze cannot be read"),
        (dict(maze=np.ones((2, 2, 3))), "maze must have two dimensions, not 3"),
        (dict(maze="S.\n.G".encode("utf-16")), "maze is not UTF-8"),
        (dict(maze=5), "maze must be a name, "),
        (dict(minRoute=60), "minRoute is too high"),
        (dict(url="localhost:8080"), "url must be"),
    ],
)
def test_bad_keywords_are_refused_by_name(keywords, message):
    with pytest.raises((ValueError, TypeError), match=message):
        MazeEnv(**keywords)


@pytest.mark.parametrize("action", [4, -1, 256, 1.5, "left", None, [1, 2]])
def test_a_bad_action_changes_nothing(action):
    env = MazeEnv(maze="original")
    env.reset()
    with pytest.raises(ValueError, match="0"):
        env.step(action)
    assert env.step(3)[4]["position"].tolist() == [1, 0]
