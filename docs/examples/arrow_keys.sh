#!/usr/bin/env bash
# Usage: arrow_keys.sh [FIELDS [SERVER_URL]]
#
# Plays in a terminal with curl alone. FIELDS are a new game's, such as 'rows=15&cols=31&sight=2'.
set -euo pipefail

fields=${1:-generator=backtracker&rows=11&cols=31}
server=${2:-http://localhost:8080}

# show PATH FIELDS: makes a call, and draws its report over the last one.
show() {
    report=$(curl --silent --show-error --fail-with-body "$server$1?format=ansi" --data "$2") ||
        { echo "$report" >&2 && exit 1; }
    printf '\e[H\e[J%s\n\nArrow keys move, r restarts and q quits.\n' "$report"
}

show /api/games "$fields"
[[ $report =~ Its\ id\ is\ ([0-9a-f-]+) ]]
game=/api/games/${BASH_REMATCH[1]}

while [[ $report != *'The game is won'* ]] && read -rsn1 key; do
    # An arrow key sends Escape, one more character, and then a letter from A to D.
    [[ $key != $'\e' ]] || read -rsn2 key
    case $key in
    ?A) action=up ;;
    ?B) action=down ;;
    ?C) action=right ;;
    ?D) action=left ;;
    r) show "$game/reset" '' && continue ;;
    q) break ;;
    *) continue ;;
    esac
    [[ $report == *'The game is lost'* ]] || show "$game/act" "action=$action"
done
