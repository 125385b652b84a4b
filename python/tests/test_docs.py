import re
from importlib.util import find_spec
from pathlib import Path


def test_the_guides_examples_run(capsys):
    guide = (Path(__file__).parents[2] / "docs" / "python.md").read_text()
    names = {}
    for example in re.findall(r"```python\n(.*?)```", guide, re.DOTALL):
        if "stable_baselines3" not in example or find_spec("stable_baselines3"):
            exec(example, names)
    assert capsys.readouterr().out.startswith(".#......\nP#...#..\n")
    assert names["windows"].shape == (1024, 7, 7)
    assert (names["reward"], names["status"]) == (-0.04, "not_over")
