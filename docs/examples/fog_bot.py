#!/usr/bin/env python3
"""Finds its way through fog, in a game of its own or in a contest. Needs only Python."""

from __future__ import annotations

import argparse
import json
import re
import sys
import time
from collections import deque
from http.client import HTTPException
from typing import Any
from urllib.error import HTTPError
from urllib.request import Request, urlopen

Json = dict[str, Any]
Cell = tuple[int, int]
MOVES = [(0, -1), (-1, 0), (0, 1), (1, 0)]  # left, up, right, down
WALL = 0


def call(url: str, fields: Json | None = None, token: str = "", expect: str = "") -> Json:
    """POSTs `fields`, or GETs. Rides out a restart, and returns an error only if it is expected."""
    body = None if fields is None else json.dumps(fields).encode()
    request = Request(url, body, {"Authorization": f"Bearer {token}"} if token else {})
    for _ in range(120):
        try:
            with urlopen(request, timeout=30) as reply:
                return dict(json.load(reply))
        except HTTPError as error:
            # An error page that is not JSON comes from a proxy, whose server may come back.
            if "json" in error.headers.get_content_type() and "Retry-After" not in error.headers:
                problem: Json = json.load(error)
                if problem["code"] in expect.split():
                    return problem
                sys.exit(problem["detail"])
            print(f"{error}; trying again", file=sys.stderr)
        except (OSError, HTTPException) as error:
            print(f"{error}; trying again", file=sys.stderr)
        time.sleep(1)
    sys.exit("The server does not answer.")


def choose_action(maze: list[list[int]], player: Cell, target: Cell) -> int:
    """The first move of a shortest route, in the hope that every unseen cell (-1) is open."""
    queue, reached = deque([target]), {target}
    while queue:
        row, col = queue.popleft()
        for action, (down, right) in enumerate(MOVES):
            cell = r, c = row - down, col - right
            if cell == player:
                return action
            inside = 0 <= r < len(maze) and 0 <= c < len(maze[0])
            if inside and maze[r][c] != WALL and cell not in reached:
                reached.add(cell)
                queue.append(cell)
    return 0  # There is no route, so any move will do to end the game.


def play(server: str, game: Json, delay: float) -> None:
    url = f"{server}/api/games/{game['id']}"
    now, maze = game, game["maze"]
    while now["status"] == "not_over":
        time.sleep(delay)
        player = now["state"]["row"], now["state"]["col"]
        action = choose_action(maze, player, tuple(game["target"]))
        # With `turn`, a move that is sent twice is played once.
        move = {"action": action, "turn": now["turn"], "seen": True, "observe": False}
        now = call(f"{url}/act", move, expect="turn_conflict")
        if "code" in now:
            now = call(url)
            maze = now["maze"]
        elif seen := now["seen"]:
            for row, cells in enumerate(seen["cells"], seen["row"]):
                maze[row][seen["col"] : seen["col"] + len(cells)] = cells
    print(f"{now['status']} in {now['turn']} turns", flush=True)


def compete(server: str, contest: str, token: str, delay: float) -> None:
    print("Playing as soon as the contest starts", flush=True)
    url = f"{server}/api/contests/{contest}/games"
    while True:
        game = call(url, {}, token, expect="contest_not_started no_games_left")
        if "code" not in game:
            play(server, game, delay)
        elif game["code"] == "no_games_left":
            return
        else:
            time.sleep(0.5)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("url", nargs="?", default="http://localhost:8080", help="server or contest")
    parser.add_argument("token", nargs="?", help="your token, to enter the contest at URL")
    parser.add_argument("--delay", type=float, default=0, help="seconds to wait before each move")
    args = parser.parse_args()
    contest = re.fullmatch(r"(.+?)/?(?:#/contest|#/race|api/contests)/([\w-]+)/?", args.url)
    if contest and args.token:
        compete(contest[1], contest[2], args.token, args.delay)
    elif contest or args.token:
        parser.error("to enter a contest, give both its link and your token")
    else:
        server = args.url.rstrip("/")
        options = {"rows": 21, "cols": 21, "generator": "wilson", "loops": 0.3, "sight": 2}
        game = call(f"{server}/api/games", options)
        print(f"Watch: {server}/#/watch/{game['watchId']}", flush=True)
        play(server, game, args.delay)


if __name__ == "__main__":
    main()
