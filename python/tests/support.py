import numpy as np

RICH = dict(rows=9, cols=11, mud=0.1, pits=0.05, coins=0.1, door=True, slip=0.2, maxTurns=25)

SETUPS = {
    "default": {},
    "state": dict(maze="frozen-lake", view="state"),
    "flat": dict(maze="original", view="flat", sight=1, start="random", max_turns=9),
    "window": dict(RICH, view="window", sight=3, newMaze=True, ends="random"),
    "narrow": dict(RICH, view="window", sight=1, seed=4, onPit="restart", start="random"),
    "wide": dict(RICH, view="window", sight=8, rewards={"wall": -0.3}, minReward="none"),
    "compass": dict(rows=5, cols=6, view="compass", sight=2, newMaze=True, levels=3, maxTurns=12),
    "tiles": dict(tiles=["SK.$C", "~OD.G"], chests=[0.7], view="state"),
    "legend": dict(maze=["axb", "ooo"], legend=dict(wall="x", open=["o"], start="a", target="b")),
    "array": dict(maze=np.array([[1.0, 0, 1], [1, 1, 1]]), target=(0, 2)),
}


def play(envs, seed=7, steps=80):
    """All that a vector environment returns for some random actions."""
    actions = np.random.default_rng(1).integers(4, size=(steps, envs.num_envs))
    story = [envs.reset(seed=seed), *map(envs.step, actions), envs.reset()]
    envs.close()
    return story


def assert_same(actual, wanted):
    if isinstance(wanted, dict):
        assert actual.keys() == wanted.keys()
        for name in wanted:
            present = wanted.get(f"_{name}")
            is_masked = present is not None and not isinstance(wanted[name], dict)
            rows = present if is_masked else slice(None)
            assert_same(
                *(each[name][rows] if is_masked else each[name] for each in (actual, wanted))
            )
    elif isinstance(wanted, list | tuple) or np.asarray(wanted).dtype == object:
        for pair in zip(actual, wanted, strict=True):
            assert_same(*pair)
    elif np.asarray(wanted).dtype.kind == "f":
        np.testing.assert_allclose(actual, wanted, atol=1e-6)
    else:
        np.testing.assert_array_equal(actual, wanted)
