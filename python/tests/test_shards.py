import re
import socket
import subprocess
from pathlib import Path

import numpy as np
import pytest

from support import SETUPS, assert_same, play
from treasure_maze import MazeVectorEnv

CONFIG = Path(__file__).parents[2] / "docker" / "haproxy.cfg"


@pytest.fixture
def proxy_url(start_server, tmp_path):
    shards = [start_server("--shard", str(shard)) for shard in range(3)]
    with socket.create_server(("127.0.0.1", 0)) as listener:
        config = CONFIG.read_text().replace("bind :8080", f"bind fd@{listener.fileno()}")
        config = re.sub(r"(?m)^ *server shard-.*\n", "", config)
        config += "".join(
            f"    server shard-{k} 127.0.0.1:{each.port}\n" for k, each in enumerate(shards)
        )
        # Scatter all new games, so that only the client can keep its own together.
        config, count = re.subn(r"(?m)^.*set-var\(txn.spread\) src.*\n", "", config)
        assert count == 1
        (tmp_path / "haproxy.cfg").write_text(config)
        command = ["haproxy", "-db", "-f", tmp_path / "haproxy.cfg"]
        with subprocess.Popen(command, pass_fds=[listener.fileno()]) as proxy:
            yield f"http://127.0.0.1:{listener.getsockname()[1]}"
            proxy.kill()


def test_plays_the_same_episodes_through_the_proxy(proxy_url):
    def story(envs):
        envs.reset(seed=1)
        some = envs.reset(seed=2, options={"reset_mask": np.arange(8) % 2 == 0})
        return [some, envs.step(np.arange(8) % 4), *play(envs, seed=list(range(20, 12, -1)))]

    setup = SETUPS["window"]
    assert_same(story(MazeVectorEnv(8, url=proxy_url, **setup)), story(MazeVectorEnv(8, **setup)))
