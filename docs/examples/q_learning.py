#!/usr/bin/env python3
"""Usage: q_learning.py [SERVER_URL]

Tabular Q-learning on the original maze, 64 games to a call, until the greedy policy wins from
every free cell. Needs only Python.
"""

import json
import random
import sys
import time
from collections import defaultdict
from typing import Any
from urllib.request import urlopen

Json = dict[str, Any]
SERVER = sys.argv[1].rstrip("/") if len(sys.argv) > 1 else "http://localhost:8080"
GAMES, ROUNDS, STEPS_PER_ROUND = 64, 100, 50
LEARNING_RATE, DISCOUNT, EXPLORATION = 0.1, 0.95, 0.1

values: dict[tuple[int, int], list[float]] = defaultdict(lambda: [0.0] * 4)


def post(path: str, **fields: Any) -> Json:
    with urlopen(SERVER + path, json.dumps({"observe": False, **fields}).encode()) as reply:
        return dict(json.load(reply))


def values_at(game: Json) -> list[float]:
    """A snapshot and a result both say where the player is."""
    return values[game["state"]["row"], game["state"]["col"]]


def choose(game: Json, exploration: float) -> int:
    if random.random() < exploration:
        return random.randrange(4)
    return max(range(4), key=values_at(game).__getitem__)


def train(ids: list[str], games: list[Json]) -> list[Json]:
    """Plays a move in every game and learns from it."""
    actions = [choose(game, EXPLORATION) for game in games]
    reply = post("/api/batch", ids=ids, actions=actions, autoReset=True, start="random")
    for before, action, after in zip(games, actions, reply["results"]):
        if after["state"]["mode"] != "start":  # A reset is not a move.
            future = 0 if after["terminated"] else DISCOUNT * max(values_at(after))
            cell = values_at(before)
            cell[action] += LEARNING_RATE * (after["reward"] + future - cell[action])
    return list(reply["results"])


def count_wins(ids: list[str]) -> int:
    """Plays each game from its own start to its end, with no exploring."""
    playing = {id: post(f"/api/games/{id}/reset") for id in ids}
    wins = 0
    while playing:
        actions = [choose(game, 0) for game in playing.values()]
        results = post("/api/batch", ids=list(playing), actions=actions)["results"]
        wins += sum(result["status"] == "win" for result in results)
        playing = {id: now for id, now in zip(playing, results) if now["status"] == "not_over"}
    return wins


def main() -> None:
    began = time.monotonic()
    games = [post("/api/games", maze="original", maxTurns=100) for _ in range(GAMES)]
    ids, maze, target = [game["id"] for game in games], games[0]["maze"], games[0]["target"]
    free = [[r, c] for r in range(8) for c in range(8) if maze[r][c] and [r, c] != target]
    exams = [post("/api/games", maze="original", start=cell, maxTurns=50)["id"] for cell in free]
    for number in range(1, ROUNDS + 1):
        for _ in range(STEPS_PER_ROUND):
            games = train(ids, games)
        wins, moves = count_wins(exams), number * STEPS_PER_ROUND * GAMES
        progress = f"{moves:,} moves, {time.monotonic() - began:.1f} s"
        print(f"\r{progress}: wins from {wins} of {len(free)} cells", end="", flush=True)
        if wins == len(free):
            print()
            return
    sys.exit("\nIt has not learnt the maze.")


if __name__ == "__main__":
    main()
