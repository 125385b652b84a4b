#include "rest/routes.h"

#include "base/macros.h"

// Searched in order, so the busiest come first.
// clang-format off
const struct route routes[] = {
    {HTTP_POST, "/api/games/{id}/act", "act", "play one action or many"},
    {HTTP_POST, "/api/games/{id}/agent-move", "moveAgent", "let the rival take a turn"},
    {HTTP_POST, "/api/games", "createGame", "make a game"},
    {HTTP_POST, "/api/games/import", "importGame", "make a game from a maze file"},
    {HTTP_GET, "/api/games/{id}", "getGame", "see a game"},
    {HTTP_DELETE, "/api/games/{id}", "deleteGame", "delete a game"},
    {HTTP_POST, "/api/games/{id}/reset", "resetGame", "begin a new episode"},
    {HTTP_POST, "/api/games/{id}/resign", "resign", "give up"},
    {HTTP_GET, "/api/games/{id}/solution", "solveGame", "find a route to the treasure"},
    {HTTP_GET, "/api/games/{id}/model", "getModel", "list every state and where each action leads"},
    {HTTP_GET, "/api/games/{id}/policy", "getPolicy", "learn the best action for every cell"},
    {HTTP_POST, "/api/games/{id}/evaluate", "evaluatePolicy", "find where a policy wins"},
    {HTTP_POST, "/api/batch", "actInBatch", "step many games at once"},
    {HTTP_POST, "/api/batch/packed", "actInPackedBatch", "the same in bytes, for speed"},
    {HTTP_POST, "/api/solve", "solveFile", "solve a maze file"},
    {HTTP_GET, "/api/maze", "getMaze", "get a maze as JSON, text or a picture, with no game"},

    {HTTP_GET, "/api/watch/{watchId}", "watchGame", "see a game as a spectator"},
    {HTTP_GET, "/api/watch/{watchId}/events", "followGame", "follow a game live"},
    {HTTP_GET, "/api/watch/{watchId}/replay", "getReplay", "get the episode so far"},

    {HTTP_POST, "/api/contests", "createContest", "make a contest"},
    {HTTP_GET, "/api/contests/{id}", "getContest", "see the standings"},
    {HTTP_PATCH, "/api/contests/{id}", "changeContest", "rename it, or move its close (host)"},
    {HTTP_DELETE, "/api/contests/{id}", "deleteContest", "delete it and its games (host)"},
    {HTTP_GET, "/api/contests/{id}/events", "followContest", "follow the standings live"},
    {HTTP_POST, "/api/contests/{id}/join", "joinContest", "enter an open contest"},
    {HTTP_GET, "/api/contests/{id}/entrant", "getEntrant",
     "check a token, and learn its name (entrant)"},
    {HTTP_POST, "/api/contests/{id}/games", "enterGame", "get your next game (entrant)"},
    {HTTP_POST, "/api/contests/{id}/start", "startContest", "start it (host)"},
    {HTTP_POST, "/api/contests/{id}/close", "closeContest", "close it (host)"},
    {HTTP_POST, "/api/contests/{id}/tokens", "replaceToken", "replace a lost token (host)"},
    {HTTP_POST, "/api/contests/{id}/rematch", "rematch", "play again on new mazes (host)"},
    {HTTP_GET, "/api/contests/{id}/runs", "getRuns",
     "list the seeds and runs (host, or after the close)"},
    {HTTP_POST, "/api/contests/{id}/practice", "practice", "make a practice game (entrant)"},
    {HTTP_GET, "/api/contests/{id}/host", "checkHostKey", "check a host key (host)"},
    {HTTP_GET, "/api/contests/{id}/entrants", "listEntrants", "list the entrants (host)"},
    {HTTP_POST, "/api/contests/{id}/entrants", "addEntrant", "add an entrant (host)"},
    {HTTP_PATCH, "/api/contests/{id}/entrants", "extendEntrant", "give an extension (host)"},
    {HTTP_DELETE, "/api/contests/{id}/entrants", "removeEntrant", "remove an entrant (host)"},
    {HTTP_GET, "/api/contests/{id}/grades", "getGrades", "get the grades (host)"},
    {HTTP_POST, "/api/rosters", "readRoster", "see how a class list would be read"},

    {HTTP_GET, "/api/operator/addresses", "listAddresses", "list the heaviest (operator)"},
    {HTTP_DELETE, "/api/operator/games", "purgeGames", "purge an address's games (operator)"},
    {HTTP_GET, "/api/operator/contests", "listContests", "list the contests (operator)"},
    {HTTP_DELETE, "/api/operator/contests/{id}", "deleteAnyContest", "delete one (operator)"},
    {HTTP_POST, "/api/operator/contests/{id}/host-key", "replaceHostKey",
     "replace a lost host key (operator)"},

    {HTTP_POST, "/mcp", "mcp", "play as a language model, by MCP"},

    {HTTP_GET, "/", "getPage", "the page"},
    {HTTP_GET, "/static/{path}", "getStaticFile", "its files"},
    {HTTP_GET, "/api/qr-code", "getQrCode", "a QR code, for its links"},
    {HTTP_GET, "/health", "getHealth", "200 while serving"},
    {HTTP_GET, "/metrics", "getMetrics", "Prometheus metrics"},
    {HTTP_GET, "/api", "getQuickStart", "this text"},
    {HTTP_GET, "/api/openapi.json", "getOpenApi", "every field, reply and error"},
};
// clang-format on

const size_t route_count = COUNT_OF(routes);

const char *route_method_name(const struct route *route) {
    static const char *const names[] = {
        [HTTP_GET] = "GET", [HTTP_POST] = "POST", [HTTP_PATCH] = "PATCH", [HTTP_DELETE] = "DELETE"};
    return names[route->method];
}

// Braces stand for one segment, or for all that is left if they are "{path}".
static bool matches(const char *pattern, const char *path, const char **parameter) {
    while (*pattern && *pattern != '{' && *pattern == *path) {
        pattern++, path++;
    }
    if (*pattern != '{') {
        return *pattern == *path;
    }
    *parameter = path;
    const char *rest = strchrnul(path, pattern[1] == 'p' ? '\0' : '/');
    return rest > path && strcmp(strchr(pattern, '}') + 1, rest) == 0;
}

const struct route *route_find(const struct http_request *request, const char **parameter) {
    const struct route *owner = NULL;
    for (const struct route *route = routes; route < routes + route_count; route++) {
        if (owner ? strcmp(route->pattern, owner->pattern) == 0
                  : matches(route->pattern, request->path, parameter)) {
            if (route->method == request->method) {
                return route;
            }
            owner = owner ? owner : route;
        }
    }
    return owner;
}
