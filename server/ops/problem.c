#include "ops/problem.h"

#include "ops/json_output.h"

#include <stdarg.h>
#include <stdio.h>
#include <unistr.h>

static const struct {
    unsigned status;
    const char *name;
} codes[] = {
    [MALFORMED_BODY] = {400, "malformed_body"},
    [INVALID_FIELD] = {400, "invalid_field"},
    [UNKNOWN_FIELD] = {400, "unknown_field"},
    [UNAUTHORIZED] = {401, "unauthorized"},
    [HIDDEN] = {403, "hidden"},
    [FORBIDDEN] = {403, "forbidden"},
    [NOT_FOUND] = {404, "not_found"},
    [METHOD_NOT_ALLOWED] = {405, "method_not_allowed"},
    [GAME_OVER] = {409, "game_over"},
    [TURN_CONFLICT] = {409, "turn_conflict"},
    [CONTEST_IS_CLOSED] = {409, "contest_closed"},
    [CONTEST_NOT_STARTED] = {409, "contest_not_started"},
    [NO_GAMES_LEFT] = {409, "no_games_left"},
    [TOO_LARGE] = {413, "too_large"},
    [INVALID_MAZE] = {422, "invalid_maze"},
    [AMBIGUOUS_MAZE] = {422, "ambiguous_maze"},
    [AMBIGUOUS_ROSTER] = {422, "ambiguous_roster"},
    [RATE_LIMITED] = {429, "rate_limited"},
    [SERVER_FULL] = {503, "server_full"},
    [STORAGE_FAILED] = {503, "storage_failed"},
};

static const char *const titles[] = {
    [400] = "Bad Request",         [401] = "Unauthorized",          [403] = "Forbidden",
    [404] = "Not Found",           [405] = "Method Not Allowed",    [409] = "Conflict",
    [413] = "Content Too Large",   [422] = "Unprocessable Content", [429] = "Too Many Requests",
    [503] = "Service Unavailable",
};

static const struct {
    enum problem_code code;
    const char *field;
    const char *detail;
} refusals[PLAY_RESULT_COUNT] = {
    [PLAY_GAME_OVER] = {GAME_OVER, NULL,
                        "This episode has ended. Begin another with POST /api/games/{id}/reset; "
                        "in a contest, ask for your next game."},
    [PLAY_TURN_CONFLICT] = {TURN_CONFLICT, NULL,
                            "The game is not at the turn and episode that you sent, so nothing was "
                            "played. If this was a retry, the first try arrived. Go on from the "
                            "turn and episode given here."},
    [PLAY_BAD_START] = {INVALID_FIELD, "start",
                        "start must be an open cell of the maze other than the treasure, as "
                        "[row, col], or \"random\"."},
    [PLAY_FOGGED] = {HIDDEN, NULL, "Fog hides the map. Ask again when the game has ended."},
    [PLAY_FOGGED_START] = {HIDDEN, "start",
                           "Under fog a reset cannot choose its start until the game has ended. "
                           "Leave start out, or send \"random\"."},
    [PLAY_CONTEST_SECRET] = {HIDDEN, NULL,
                             "This is hidden until the contest has closed, along with any "
                             "extension and any contest on the same mazes. Ask again then."},
    [PLAY_CONTEST_PRIVATE] = {HIDDEN, NULL,
                              "This contest shows its mazes and runs only to its host."},
    [PLAY_CONTEST_REVEALED] = {CONTEST_IS_CLOSED, NULL,
                               "The contest has closed and its mazes are public, so nobody can "
                               "play it fairly now. Make a rematch."},
    [PLAY_NO_CONTEST] = {NOT_FOUND, NULL,
                         "No contest has this id; it may have expired. Check the link, or make a "
                         "contest with POST /api/contests."},
    [PLAY_ATTEMPT_OVER] = {NO_GAMES_LEFT, NULL,
                           "You have played every maze of this attempt. To begin the next, send "
                           "its number as attempt; the first is 0."},
    [PLAY_ATTEMPT_NOT_DUE] = {INVALID_FIELD, "attempt",
                              "attempt is not due. Play or resign every maze of each attempt "
                              "before you begin the next; the first is 0."},
    [PLAY_EXTENSION_TOO_EARLY] = {INVALID_FIELD, "closesAt",
                                  "closesAt must be later than the contest's own, or none."},
    [PLAY_TOKEN_TAKEN] =
        {INVALID_FIELD, "token",
         "token is in use under another name. Send that name, or draw another token."},
    [PLAY_SECRET_OVERUSED] =
        {INVALID_FIELD, "secret",
         "secret is shared by as many unrevealed contests as it may be. Delete one."},
    [PLAY_CONTEST_RULES] = {FORBIDDEN, NULL,
                            "A contest's game has no agent, and cannot be reset or deleted. Play "
                            "it to its end, then ask for your next game."},
    [PLAY_CONTEST_NOT_STARTED] = {CONTEST_NOT_STARTED, NULL,
                                  "The contest has not started. Ask again after its startsAt."},
    [PLAY_CONTEST_CLOSED] = {CONTEST_IS_CLOSED, NULL,
                             "The contest has closed. GET /api/contests/{id} has the standings, "
                             "and names any rematch as next."},
    [PLAY_NO_GAMES_LEFT] =
        {NO_GAMES_LEFT, NULL,
         "You have played every maze. GET /api/contests/{id} has the standings."},
    [PLAY_UNKNOWN_KEY] = {UNAUTHORIZED, NULL,
                          "Send this contest's host key, or an entrant's token, in the header "
                          "Authorization: Bearer KEY. The host can replace a lost token."},
    [PLAY_NOT_HOST] = {FORBIDDEN, NULL, "Only the host may do this. Send the host key."},
    [PLAY_NOT_ENTRANT] = {FORBIDDEN, NULL, "The host key cannot play. Send an entrant's token."},
    [PLAY_ROSTER_ONLY] = {FORBIDDEN, NULL,
                          "This contest has a roster, so nobody can join. Ask the host for your "
                          "token."},
    [PLAY_NAME_TAKEN] = {INVALID_FIELD, "name",
                         "This name, or one that looks like it, is taken. Choose another."},
    [PLAY_NAME_UNKNOWN] = {INVALID_FIELD, "name",
                           "No entrant has this name. Use one from the standings."},
    [PLAY_CONTEST_FULL] =
        {FORBIDDEN, NULL,
         "This contest has as many entrants as it has room for. Ask the host to make another."},
    [PLAY_CONTEST_TOO_LARGE] =
        {TOO_LARGE, NULL,
         "This contest would not fit in one address's share of the server. Use fewer or smaller "
         "mazes or fewer attempts, or raise --max-data and --max-memory."},
    [PLAY_TOO_MANY_CONTESTS] = {SERVER_FULL, NULL,
                                "The server holds as many contests as it may. Try again when some "
                                "have expired."},
    [PLAY_TOO_MANY_OWN_CONTESTS] =
        {RATE_LIMITED, NULL,
         "Your address holds as many contests as one may. Delete some with their host keys."},
    [PLAY_RATE_LIMITED] = {RATE_LIMITED, NULL,
                           "Your address is making games faster than --create-rate allows. Wait "
                           "as Retry-After says, or reset games instead of making new ones."},
    [PLAY_SHARE_FULL] = {RATE_LIMITED, NULL,
                         "Your address has filled its share, half of --max-memory. Read the "
                         "replies that you have asked for, or ask for something smaller."},
    [PLAY_SERVER_FULL] =
        {SERVER_FULL, NULL,
         "The server has no memory for this now (see --max-memory). Try again shortly."},
    [PLAY_DATA_SHARE_FULL] =
        {RATE_LIMITED, NULL,
         "Your address has filled its share, half of --max-data (or of --max-memory, with no data "
         "file). Delete games or contests that you no longer need, or ask the operator to purge "
         "them."},
    [PLAY_DATA_FULL] = {SERVER_FULL, NULL,
                        "The server has no room for more (see --max-data, or --max-memory with no "
                        "data file). Delete games that you no longer need, or ask the operator."},
    [PLAY_TOO_LARGE_FOR_MEMORY] =
        {SERVER_FULL, NULL,
         "This is more than --max-memory can hold at once. Ask for fewer games, or smaller ones."},
    [PLAY_NOT_FOUND] = {NOT_FOUND, NULL, "The game is gone; it may have expired or been deleted."},
    [PLAY_UNREADABLE] = {STORAGE_FAILED, NULL,
                         "This cannot be read from the server's data file, which may be damaged. "
                         "Tell the operator."},
    [PLAY_NOT_SAVED] = {STORAGE_FAILED, NULL,
                        "The change could not be saved, so it was not made. The server's disk may "
                        "be full. Send the call again shortly."},
    [PLAY_NEEDS_RESTART] = {STORAGE_FAILED, NULL,
                            "The server's disk has failed, so nothing can be changed until the "
                            "operator starts it again."},
    [PLAY_NOT_GENERATED] =
        {INVALID_FIELD, "seed",
         "seed chooses a generated maze, and this game's maze was given. Leave it out."},
    [PLAY_NO_MAZE] = {INVALID_FIELD, "seed",
                      "This episode's seed gives no maze that has the game's minRoute and door. "
                      "Reset with another seed."},
    [PLAY_NO_SUCH_EPISODE] = {NOT_FOUND, "episode",
                              "A game keeps only its present episode, and the last finished one "
                              "that a reset left. Leave episode out."},
    [PLAY_REPEATED_GAME] = {INVALID_FIELD, "ids",
                            "ids names a game twice. A batch steps each game once; for several "
                            "moves in one game, use act with actions."},
    [PLAY_BATCH_MAZE_TOO_LARGE] =
        {TOO_LARGE, NULL,
         "A batch makes new mazes of at most 65,536 cells. Reset larger games one by one."},
};

// Whether the cause passes by itself, as a rule within a second.
static bool is_passing(enum play_result result) {
    return result == PLAY_SHARE_FULL || result == PLAY_SERVER_FULL || result == PLAY_RATE_LIMITED ||
           result == PLAY_NOT_SAVED || result == PLAY_CONTEST_NOT_STARTED;
}

// The caller's own bytes are quoted in problems, and cutting them short can split a character.
static void make_valid_utf8(char *text) {
    for (const uint8_t *bad; (bad = u8_check((const uint8_t *)text, strlen(text)));) {
        text[(const char *)bad - text] = '?';
    }
}

struct problem *problem_set(struct problem *problem, enum problem_code code, const char *field,
                            const char *format, ...) {
    memset(problem, 0, offsetof(struct problem, more) + 1);
    problem->code = code;
    problem->retry_after = code == SERVER_FULL || code == STORAGE_FAILED;
    (void)snprintf(problem->field, sizeof problem->field, "%s", field ? field : "");
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(problem->detail, sizeof problem->detail, format, arguments);
    va_end(arguments);
    make_valid_utf8(problem->field);
    make_valid_utf8(problem->detail);
    return problem;
}

struct problem *problem_of(struct problem *problem, enum play_result result) {
    problem_set(problem, refusals[result].code, refusals[result].field, "%s",
                refusals[result].detail);
    problem->retry_after = is_passing(result);
    return problem;
}

void problem_set_wait(struct problem *problem, int64_t wait_ms) {
    problem->retry_after = (wait_ms + 999) / 1000;
}

bool problem_add_members(struct problem *problem, struct buffer *members) {
    bool whole = !members->failed && members->length < sizeof problem->more;
    if (whole) {
        memcpy(problem->more, members->data, members->length);
        problem->more[members->length] = '\0';
    }
    buffer_free(members);
    return whole;
}

struct problem *problem_of_move(struct problem *problem, enum play_result result, int64_t turn,
                                int64_t episode) {
    problem_of(problem, result);
    problem->turn = turn;
    problem->episode = episode;
    return problem;
}

struct problem *problem_of_missing_game(struct problem *problem) {
    return problem_set(problem, NOT_FOUND, NULL,
                       "No game has this id; it may have expired or been deleted. Make one with "
                       "POST /api/games.");
}

void put_problem(struct buffer *out, const char *key, const struct problem *problem) {
    unsigned status = codes[problem->code].status;
    open_object(out, key);
    put_word(out, "type", "about:blank");
    put_int(out, "status", status);
    put_word(out, "title", titles[status]);
    put_word(out, "code", codes[problem->code].name);
    put_text(out, "detail", problem->detail);
    if (problem->field[0]) {
        put_text(out, "field", problem->field);
    }
    if (problem->line > 0) {
        put_int(out, "line", problem->line);
    }
    if (problem->column > 0) {
        put_int(out, "column", problem->column);
    }
    if (problem->code == TURN_CONFLICT) {
        put_int(out, "turn", problem->turn);
        put_int(out, "episode", problem->episode);
    }
    buffer_put(out, problem->more);
    close_object(out);
}

unsigned problem_status(const struct problem *problem) {
    return codes[problem->code].status;
}
