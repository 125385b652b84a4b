#include "api/call.h"

#include "contests/contests.h"

#include <stdlib.h>
#include <strings.h>

enum { WORK_BYTES_PER_CELL = 8 };

void call_work(struct call *call, bool slow, call_step *work, call_step *then) {
    call->next = work;
    call->next_is_slow = slow;
    call->after_work = then;
}

static const char *bearer_key(const struct http_request *request) {
    static const char scheme[] = "Bearer ";
    const char *header = request->authorization;
    if (!header || strncasecmp(header, scheme, strlen(scheme)) != 0) {
        return NULL;
    }
    header += strlen(scheme);
    return header + strspn(header, " ");
}

static bool find_contest(struct call *call, const uuid_t id) {
    call->contest = contest_find(call->api->play, id);
    if (!call->contest) {
        return call_fail(call, NOT_FOUND, NULL,
                         "No contest has this id; it may have expired. Check the link, or make a "
                         "contest with POST /api/contests.");
    }
    const char *key = bearer_key(call->request);
    switch (call->route->subject) {
    case SUBJECT_CONTEST_AS_HOST:
        return call_check(call, contest_check_host(call->contest, key));
    case SUBJECT_CONTEST_AS_ENTRANT:
        return call_check(call, contest_check_entrant(call->contest, key, &call->entrant));
    default:
        return true;
    }
}

static bool find_subject(struct call *call) {
    uuid_t id;
    id_parse(id, call->parameter, strcspn(call->parameter, "/"));
    switch (call->route->subject) {
    case SUBJECT_GAME:
        call->game = game_find(call->api->play, id);
        return call->game || call_refuse(call, problem_of_missing_game(&(struct problem){0}));
    case SUBJECT_WATCHED_GAME:
        call->game = game_find_watched(call->api->play, id);
        return call->game || call_fail(call, NOT_FOUND, NULL,
                                       "No game has this watchId; it may have expired or been "
                                       "deleted. Use the watchId of a snapshot, not its id.");
    default:
        return find_contest(call, id);
    }
}

void call_enter(struct call *call) {
    if (call->route->subject == SUBJECT_NONE || find_subject(call)) {
        call->route->handle(call);
    }
}

bool call_refuse(struct call *call, const struct problem *problem) {
    http_reply_clear(call->reply);
    problem_reply(call->reply, problem);
    return false;
}

bool call_check(struct call *call, enum play_result result) {
    return result == PLAY_OK || call_refuse(call, problem_of(&(struct problem){0}, result));
}

bool call_reserve(struct call *call, size_t bytes) {
    if (bytes <= HTTP_SMALL_BODY) {
        return true;
    }
    const struct address *client = &call->request->address;
    if (!call_check(call, play_check_memory(call->api->play, client, BUDGET_PLAY, bytes))) {
        return false;
    }
    call->account = budget_account(call->api->budget, client);
    account_adjust(call->account, 0, bytes);
    call->reserved += bytes;
    return true;
}

bool call_check_stream_room(struct call *call) {
    switch (http_check_stream_room(call->request)) {
    case BUDGET_FITS:
        return true;
    case BUDGET_SHARE_FULL:
        return call_fail(call, RATE_LIMITED, NULL,
                         "Your address has half of --max-connections open as event streams. Close "
                         "those that you no longer read.");
    default:
        return call_fail(call, SERVER_FULL, NULL,
                         "Event streams have three quarters of --max-connections, and the rest are "
                         "kept for play. Try again later.");
    }
}

static void free_work(struct call *call) {
    if (call->work) {
        blueprint_free(&call->work->blueprint);
        tm_game_free(&call->work->built);
        free(call->work);
    }
}

bool call_begin_maze_work(struct call *call, size_t cells) {
    free_work(call);
    call->work = calloc(1, sizeof *call->work);
    size_t most = (size_t)TM_MAX_SIDE * TM_MAX_SIDE;
    return call_check(call, call->work ? PLAY_OK : PLAY_SERVER_FULL) &&
           call_reserve(call, (cells < most ? cells : most) * WORK_BYTES_PER_CELL);
}

struct buffer *call_reply(struct call *call, unsigned status, const char *content_type) {
    call->reply->status = status;
    call->reply->content_type = content_type;
    return &call->reply->body;
}

struct buffer *call_reply_json(struct call *call, unsigned status) {
    return call_reply(call, status, http_json_type);
}

struct buffer *call_reply_text(struct call *call, unsigned status) {
    return call_reply(call, status, "text/plain; charset=utf-8");
}

struct buffer *call_reply_events(struct call *call, struct http_source *source) {
    source->heartbeat = ": heartbeat\n\n";
    http_begin_stream(call->reply, source);
    // Tells nginx to pass each event on at once.
    http_reply_header(call->reply, "X-Accel-Buffering", "no");
    return call_reply(call, 200, "text/event-stream");
}

void call_set_location(struct call *call, const char *collection, const uuid_t id) {
    char text[UUID_STR_LEN];
    uuid_unparse_lower(id, text);
    http_reply_header(call->reply, "Location", "/api/%s/%s", collection, text);
}

void call_release(struct call *call) {
    free_work(call);
    fields_free(&call->fields);
    if (call->reserved > 0) {
        account_adjust(call->account, call->reserved, 0);
    }
}
