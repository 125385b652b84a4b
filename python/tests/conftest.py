import os
import re
import subprocess

import pytest


class Server:
    """The real server, on a port and a data file that it keeps across restarts."""

    def __init__(self, folder, *options):
        self.command = [os.environ["TREASURE_MAZE_BIN"], "--data", folder / "games.db", *options]
        self.port = "0"
        self.start()

    def start(self):
        self.process = subprocess.Popen(
            [*self.command, "--port", self.port],
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )
        for line in self.process.stdout:
            if found := re.match(r"listening on (http://\S+:(\d+))", line):
                self.url, self.port = found.groups()
                return
        pytest.fail("the server did not start")

    def kill(self):
        self.process.kill()
        self.process.communicate()


@pytest.fixture
def start_server(tmp_path_factory):
    servers = []

    def start(*options):
        servers.append(Server(tmp_path_factory.mktemp("server"), *options))
        return servers[-1]

    yield start
    for server in servers:
        server.kill()


@pytest.fixture(scope="session")
def server_url(tmp_path_factory):
    server = Server(tmp_path_factory.mktemp("server"))
    yield server.url
    server.kill()


@pytest.fixture(params=["in process", "on a server"])
def url(request):
    return request.getfixturevalue("server_url") if request.param == "on a server" else None
