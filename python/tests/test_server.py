import socket
import threading
import time
from urllib.request import urlopen

import numpy as np
import pytest

from support import SETUPS, assert_same, play
from treasure_maze import MazeEnv, MazeVectorEnv, ServerError
from treasure_maze.client import Client


def test_rides_out_a_restart(start_server):
    server = start_server()
    remote = MazeVectorEnv(8, url=server.url, **SETUPS["window"])
    local = MazeVectorEnv(8, **SETUPS["window"])
    assert_same(remote.reset(seed=1), local.reset(seed=1))
    for step, actions in enumerate(np.random.default_rng(1).integers(4, size=(60, 8))):
        if step % 25 == 10:
            server.kill()
            threading.Timer(0.2, server.start).start()
        assert_same(remote.step(actions), local.step(actions))


def test_a_call_whose_reply_is_lost_is_played_once(server_url, monkeypatch):
    exchange, calls = Client._exchange, iter(range(10**6))

    def lose_some_replies(*arguments):
        reply = exchange(*arguments)
        if next(calls) % 7 == 0:
            raise ConnectionResetError
        return reply

    monkeypatch.setattr(Client, "_exchange", lose_some_replies)
    monkeypatch.setattr("treasure_maze.client.FIRST_PAUSE", 0)
    setup = SETUPS["narrow"]
    assert_same(play(MazeVectorEnv(3, url=server_url, **setup)), play(MazeVectorEnv(3, **setup)))


def test_waits_as_long_as_retry_after_says(start_server, monkeypatch):
    server = start_server("--create-rate", "1")
    exchange, sleep, asked, slept = Client._exchange, time.sleep, [], []

    def note_retry_after(*arguments):
        reply = exchange(*arguments)
        asked.extend([int(reply[1])] if reply[1] else [])
        return reply

    monkeypatch.setattr(Client, "_exchange", note_retry_after)
    monkeypatch.setattr(time, "sleep", lambda seconds: (slept.append(seconds), sleep(seconds)))
    with MazeEnv(url=server.url) as env:
        for seed in range(200):
            env.reset(seed=seed)
            if asked:
                break
    assert asked and slept == asked


def test_gives_up_on_a_server_that_stays_away():
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        env = MazeEnv(url=f"http://127.0.0.1:{unused.getsockname()[1]}", patience=0.2)
        with pytest.raises(ServerError, match="cannot be reached") as caught:
            env.reset()
    assert caught.value.code == "unreachable"


def test_leaves_no_games_behind(start_server):
    server = start_server()
    envs = MazeVectorEnv(5, url=server.url)
    envs.reset(seed=1)
    envs.reset(seed=2)
    assert b"\ntreasure_maze_games 5\n" in urlopen(server.url + "/metrics").read()
    envs.close()
    assert b"\ntreasure_maze_games 0\n" in urlopen(server.url + "/metrics").read()
