// A contest's secret, seeds and runs. They are streamed, since there can be millions of runs.
#include "contests/contests.h"
#include "ops/contest_fields.h"
#include "ops/contest_subjects.h"
#include "ops/contest_views.h"
#include "ops/field_types.h"

#include <stdlib.h>

enum { NOBODY = -1 };

static const struct field place_field = {"place", INTEGER_FIELD(0, MAX_ENTRANTS - 1)};

// The contest may change or leave memory between pieces, so this has numbers and not pointers.
struct run_list {
    struct feed feed;
    struct play *play;
    uuid_t contest_id;
    bool for_host;
    int32_t own_entry; // the caller's, or NOBODY
    bool owes_comma;   // held back from the last piece, in case nothing follows it
    size_t done;
    size_t count;
    int32_t entries[];
};

static void put_runs_of(struct buffer *out, const struct contest_view *view,
                        const struct entrant *entrant) {
    struct run_view run;
    for (int32_t slot = 0; run_view(&run, view, entrant, slot); slot++) {
        const struct run_result *result = &run.result;
        open_object(out, NULL);
        put_printable(out, "entrant", run.entrant);
        put_int(out, "attempt", slot / view->terms.mazes);
        put_int(out, "maze", slot % view->terms.mazes);
        put_uuid(out, "watchId", run.watch_id);
        put_word(out, "status", tm_status_names[tm_ending_status(result->ending)]);
        put_word(out, "reason", tm_ending_names[result->ending]);
        put_int(out, "turns", result->turns);
        put_reward(out, "reward", result->reward);
        put_int_if(out, "shortestRoute", result->shortest_route >= 0, result->shortest_route);
        put_score(out, "score", run_score(result), 1);
        close_object(out);
    }
}

// A list that cannot be finished fails, so that nobody takes part of it for the whole.
static enum feed_state pull_runs(struct feed *feed, struct buffer *out) {
    struct run_list *list = CONTAINER_OF(feed, struct run_list, feed);
    struct contest *contest = NULL;
    if (contest_find(list->play, list->contest_id, false, &contest) != PLAY_OK) {
        out->failed = true;
        return FEED_MORE;
    }
    struct contest_view view;
    contest_view(&view, list->play, contest,
                 (struct caller){list->for_host, contest_entrant(contest, list->own_entry)});
    buffer_put(out, list->owes_comma ? "," : "");
    while (list->done < list->count && out->length < FEED_PIECE_SIZE && !out->failed) {
        const struct entrant *entrant = contest_entrant(contest, list->entries[list->done++]);
        if (entrant) {
            put_runs_of(out, &view, entrant);
        }
    }
    if (list->done < list->count) {
        list->owes_comma = take_back_comma(out);
        return FEED_MORE;
    }
    close_array(out);
    close_document(out);
    return FEED_END;
}

static void close_list(struct feed *feed) {
    free(CONTAINER_OF(feed, struct run_list, feed));
}

// Gives NULL for all of them. False after refusing.
static bool choose_runs(struct call *call, const struct contest_view *view,
                        const struct entrant **chosen) {
    const struct fields *fields = &call->fields;
    bool by_name = field_given(fields, &name_field);
    if (field_given(fields, &place_field)) {
        size_t place = (size_t)field_number(fields, &place_field, 0);
        if (by_name || place >= view->entrant_count) {
            return call_fail(call, INVALID_FIELD, "place",
                             "place must be the index of a row of the standings, without name.");
        }
        *chosen = entrant_in_place(view, place);
        return true;
    }
    if (by_name && view->terms.anonymous && !view->caller.is_host) {
        return call_check(call, PLAY_NOT_HOST);
    }
    bool found = find_entrant_if_named(call);
    *chosen = call->entrant;
    return found;
}

// In order of entry, or of rank where that would tell who is who. NULL if memory runs out.
static struct run_list *list_for(struct play *play, const struct contest_view *view,
                                 const struct entrant *chosen) {
    size_t count = chosen ? 1 : view->entrant_count;
    struct run_list *list = malloc(sizeof *list + count * sizeof *list->entries);
    if (!list) {
        return NULL;
    }
    *list = (struct run_list){
        .feed = {.pull = pull_runs, .close = close_list},
        .play = play,
        .for_host = view->caller.is_host,
        .own_entry = view->caller.entrant ? entrant_entry(view->caller.entrant) : NOBODY,
        .count = count,
    };
    uuid_copy(list->contest_id, view->id);
    const struct entrant *next = chosen ? chosen : entrant_after(view, NULL);
    for (size_t i = 0; i < count; i++) {
        list->entries[i] = entrant_entry(next ? next : entrant_in_place(view, i));
        next = next ? entrant_after(view, next) : NULL;
    }
    return list;
}

static void put_beginning(struct buffer *out, const struct contest_view *view,
                          const struct secret *secret) {
    char text[SECRET_TEXT_SIZE];
    secret_format(text, secret);
    open_object(out, NULL);
    put_word(out, "secret", text);
    open_array(out, "seeds");
    for (int32_t slot = 0; slot < slot_count(&view->terms); slot++) {
        put_int(out, NULL, (int64_t)secret_maze_seed(secret, slot));
    }
    close_array(out);
    open_array(out, "runs");
}

static void list_runs(struct call *call) {
    struct contest_view view = contest_view_of(call);
    const struct entrant *chosen = NULL;
    struct secret secret;
    if (!call_check(call, contest_secret(&view, &secret)) || !choose_runs(call, &view, &chosen) ||
        !call_reserve(call, rows_size((size_t)slot_count(&view.terms)))) {
        return;
    }
    struct run_list *list = list_for(call->ops->play, &view, chosen);
    if (call_check_memory(call, list)) {
        put_beginning(call_reply_json(call, REPLY_OK), &view, &secret);
        call_reply_rest(call, &list->feed);
    }
}

const struct operation contest_run_operations[] = {
    {"getRuns", READS, .fields = FIELDS(&name_field, &place_field), .find = find_contest,
     .run = list_runs},
    {0},
};
