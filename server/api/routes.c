#include "api/handlers.h"
#include "base/macros.h"

#define MAZE_BODY_MIB 16
#define PLAIN_BODY_MIB 1

#define RULES                                                                                      \
    (WITH(SEED) | WITH(START) | WITH(TARGET) | WITH(WALL) | WITH(DIFFICULTY) | WITH(MAX_TURNS) |   \
     WITH(SIGHT) | WITH(TREASURE_REWARD) | WITH(WALL_REWARD) | WITH(REVISIT_REWARD) |              \
     WITH(STEP_REWARD))
#define NEW_GAME (RULES | GENERATOR_FIELDS | WITH(MAZE))
#define SNAPSHOT (WITH(FORMAT) | WITH(DISTANCE))
#define RETRY (WITH(TURN) | WITH(EPISODE))
#define SOLUTION (WITH(ALGORITHM) | WITH(TRACE) | WITH(FORMAT))
#define NEW_CONTEST                                                                                \
    (WITH(NAME) | WITH(MAZES) | WITH(GAME) | NEW_GAME | WITH(ENTRANTS) | WITH(RANK_BY) |           \
     WITH(CLOSES_AT) | WITH(SECRET))

// Searched in order, so the busiest come first.
// clang-format off
const struct route routes[] = {
    {HTTP_POST, CHANGES, "/api/games/{id}/act", handle_act, SUBJECT_GAME, BODY_FIELDS,
     WITH(ACTION) | WITH(ACTIONS) | RETRY | WITH(SEEN) | WITH(DISTANCE),
     "play one action or many"},
    {HTTP_POST, CHANGES, "/api/games/{id}/agent-move", handle_agent_move, SUBJECT_GAME, BODY_FIELDS,
     RETRY | WITH(DISTANCE), "let the rival take a turn"},
    {HTTP_POST, CHANGES, "/api/games", handle_new_game, SUBJECT_NONE, BODY_FIELDS_WITH_MAZE,
     NEW_GAME | SNAPSHOT, "make a game"},
    {HTTP_POST, CHANGES, "/api/games/import", handle_new_game, SUBJECT_NONE, BODY_MAZE_FILE,
     RULES | SNAPSHOT, "make a game from a maze file"},
    {HTTP_GET, READS, "/api/games/{id}", handle_snapshot, SUBJECT_GAME, BODY_FIELDS,
     SNAPSHOT, "see a game"},
    {HTTP_DELETE, CHANGES, "/api/games/{id}", handle_delete, SUBJECT_GAME, BODY_FIELDS,
     0, "delete a game"},
    {HTTP_POST, CHANGES, "/api/games/{id}/reset", handle_reset, SUBJECT_GAME, BODY_FIELDS,
     WITH(RESTART) | WITH(EPISODE) | SNAPSHOT, "begin a new episode on the same maze"},
    {HTTP_GET, READS, "/api/games/{id}/solution", handle_solution, SUBJECT_GAME, BODY_FIELDS,
     SOLUTION | WITH(FROM), "find a route to the treasure"},
    {HTTP_POST, CHANGES, "/api/batch", handle_batch, SUBJECT_NONE, BODY_FIELDS,
     WITH(IDS) | WITH(ACTIONS) | WITH(TURNS) | WITH(AUTO_RESET) | WITH(RANDOM_START) | WITH(COLUMNS),
     "step many games at once"},
    {HTTP_POST, READS, "/api/solve", handle_solve, SUBJECT_NONE, BODY_MAZE_FILE,
     SOLUTION | WITH(START) | WITH(TARGET) | WITH(WALL), "solve a maze file"},

    {HTTP_GET, READS, "/api/watch/{watchId}", handle_watch, SUBJECT_WATCHED_GAME, BODY_FIELDS,
     SNAPSHOT, "see a game as a spectator"},
    {HTTP_GET, READS, "/api/watch/{watchId}/events", handle_events, SUBJECT_WATCHED_GAME,
     BODY_FIELDS, 0, "follow a game live"},
    {HTTP_GET, READS, "/api/watch/{watchId}/replay", handle_replay, SUBJECT_WATCHED_GAME,
     BODY_FIELDS, 0, "get the episode so far"},

    {HTTP_POST, CHANGES, "/api/contests", handle_new_contest, SUBJECT_NONE, BODY_FIELDS_WITH_MAZE,
     NEW_CONTEST, "make a contest"},
    {HTTP_GET, READS, "/api/contests/{id}", handle_contest, SUBJECT_CONTEST, BODY_FIELDS,
     WITH(TABLE_FORMAT), "see the standings"},
    {HTTP_DELETE, CHANGES, "/api/contests/{id}", handle_delete_contest, SUBJECT_CONTEST_AS_HOST,
     BODY_FIELDS, 0, "delete it and its games (host)"},
    {HTTP_GET, READS, "/api/contests/{id}/events", handle_contest_events, SUBJECT_CONTEST,
     BODY_FIELDS, 0, "follow the standings live"},
    {HTTP_POST, CHANGES, "/api/contests/{id}/join", handle_join, SUBJECT_CONTEST, BODY_FIELDS,
     WITH(NAME), "enter an open contest"},
    {HTTP_GET, READS, "/api/contests/{id}/entrant", handle_entrant, SUBJECT_CONTEST_AS_ENTRANT,
     BODY_FIELDS, 0, "check a token, and learn its name (entrant)"},
    {HTTP_POST, CHANGES, "/api/contests/{id}/games", handle_contest_game,
     SUBJECT_CONTEST_AS_ENTRANT, BODY_FIELDS, SNAPSHOT, "get your next game (entrant)"},
    {HTTP_POST, CHANGES, "/api/contests/{id}/start", handle_start, SUBJECT_CONTEST_AS_HOST,
     BODY_FIELDS, WITH(COUNTDOWN), "start it (host)"},
    {HTTP_POST, CHANGES, "/api/contests/{id}/close", handle_close, SUBJECT_CONTEST_AS_HOST,
     BODY_FIELDS, 0, "close it (host)"},
    {HTTP_POST, CHANGES, "/api/contests/{id}/tokens", handle_new_token, SUBJECT_CONTEST_AS_HOST,
     BODY_FIELDS, WITH(NAME), "replace a lost token (host)"},
    {HTTP_POST, CHANGES, "/api/contests/{id}/rematch", handle_rematch, SUBJECT_CONTEST_AS_HOST,
     BODY_FIELDS, 0, "play again on new mazes (host)"},
    {HTTP_GET, READS, "/api/contests/{id}/runs", handle_runs, SUBJECT_CONTEST, BODY_FIELDS,
     0, "list the seeds and runs, after the close"},

    {HTTP_GET, ANSWERS_AT_ONCE, "/", handle_page, .summary = "the page"},
    {HTTP_GET, ANSWERS_AT_ONCE, "/static/{path}", handle_static_file, .summary = "its files"},
    {HTTP_GET, ANSWERS_AT_ONCE, "/health", handle_health, .summary = "200 while serving"},
    {HTTP_GET, ANSWERS_AT_ONCE, "/metrics", handle_metrics, .summary = "Prometheus metrics"},
    {HTTP_GET, ANSWERS_AT_ONCE, "/api", handle_quick_start, .summary = "this text"},
    {HTTP_GET, ANSWERS_AT_ONCE, "/api/openapi.json", handle_openapi,
     .summary = "every field, reply and error"},
};
// clang-format on

const size_t route_count = COUNT_OF(routes);

const char *route_method_name(const struct route *route) {
    static const char *const names[] = {
        [HTTP_GET] = "GET", [HTTP_POST] = "POST", [HTTP_DELETE] = "DELETE"};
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

// A path belongs to the first pattern that matches it. If that has no route with the request's
// method, returns one with another.
static const struct route *find(const struct http_request *request, const char **parameter) {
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

static bool takes_maze(const struct route *route) {
    return route && route->body != BODY_FIELDS;
}

struct http_body_rule route_body_rule(const struct http_request *request) {
    const char *parameter = NULL;
    if (takes_maze(find(request, &parameter))) {
        return (struct http_body_rule){(size_t)MAZE_BODY_MIB << 20, BUDGET_CREATE};
    }
    return (struct http_body_rule){(size_t)PLAIN_BODY_MIB << 20, BUDGET_PLAY};
}

static bool refuse_request(struct call *call) {
    switch (call->request->refusal) {
    case HTTP_BAD_FRAMING:
        return call_fail(call, MALFORMED_BODY, NULL,
                         "The body's length is unclear. Send one Content-Length, or else "
                         "Transfer-Encoding: chunked, with no folded line or space in a name.");
    case HTTP_TOO_LARGE:
        return call_fail(call, TOO_LARGE, NULL, "The body is too large. Send at most %d MiB here.",
                         takes_maze(call->route) ? MAZE_BODY_MIB : PLAIN_BODY_MIB);
    case HTTP_TOO_MANY_CONNECTIONS:
        return call_fail(call, SERVER_FULL, NULL,
                         "The server has as many connections as --max-connections allows. Close "
                         "those you do not need, and try again shortly.");
    case HTTP_SHARE_FULL:
        return call_check(call, PLAY_SHARE_FULL);
    default:
        return call_check(call, PLAY_SERVER_FULL);
    }
}

static void answer_other_method(struct call *call) {
    char allowed[sizeof call->reply->header_value] = "";
    char *end = allowed;
    for (const struct route *route = routes; route < routes + route_count; route++) {
        if (strcmp(route->pattern, call->route->pattern) == 0) {
            end = stpcpy(end, route_method_name(route));
            end = stpcpy(end, route->method == HTTP_GET ? ", HEAD, " : ", ");
        }
    }
    if (call->request->method == HTTP_OPTIONS) {
        call_reply(call, 204, NULL);
    } else {
        call_fail(call, METHOD_NOT_ALLOWED, NULL, "%s takes only %.*s. With curl, add -X %s.",
                  call->route->pattern, (int)(end - allowed - 2), allowed,
                  route_method_name(call->route));
    }
    http_reply_header(call->reply, "Allow", "%sOPTIONS", allowed);
}

bool route_call(struct call *call) {
    call->route = find(call->request, &call->parameter);
    if (call->request->refusal) {
        return refuse_request(call);
    }
    if (!call->route) {
        return call_fail(call, NOT_FOUND, NULL, "There is no such route. GET /api lists them all.");
    }
    if (call->route->method != call->request->method) {
        answer_other_method(call);
        call->route = NULL;
        return false;
    }
    return true;
}
