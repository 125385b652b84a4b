#!/usr/bin/env bash
# Usage: curl_bot.sh [SERVER_URL]
#
# Wins a new maze with curl and jq by keeping its right hand on the wall.
set -euo pipefail

server=${1:-http://localhost:8080}
post() { curl --silent --show-error --fail-with-body "$server$1" --data "$2"; }

# A backtracker maze has no loops, so following a wall must reach the treasure.
reply=$(post /api/games 'generator=backtracker&rows=7&cols=7')
id=$(jq -r .id <<<"$reply")
echo "Replay: $server/#/replay/$(jq -r .watchId <<<"$reply")"

# Actions go clockwise: 0 left, 1 up, 2 right, 3 down. Try right, ahead, left, then back.
heading=3
while [[ $(jq -r .status <<<"$reply") == not_over ]]; do
    heading=$(jq --argjson heading "$heading" \
        '.validActions | min_by(($heading + 5 - .) % 4)' <<<"$reply")
    reply=$(post "/api/games/$id/act" "action=$heading")
done

curl --silent "$server/api/games/$id?format=text"
jq -r '"\(.status) in \(.turn) turns"' <<<"$reply"
