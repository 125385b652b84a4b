#include "contests/standings.h"

#include "contests/heading.h"
#include "contests/ranking.h"
#include "contests/twins.h"

#include <sys/param.h>

static int64_t sooner(const struct play *play, int64_t deadline, int64_t other) {
    return other > play->now && other < deadline ? other : deadline;
}

// A closing time changes who is playing, though nobody acts.
static void notice_deadlines(const struct play *play, struct contest *contest) {
    struct sheet *sheet = contest->sheet;
    if (play->now < sheet->next_deadline) {
        return;
    }
    contest->version++;
    sheet->next_deadline = sooner(play, INT64_MAX, contest->schedule.closes_at);
    bool has_extensions = contest->schedule.last_extension > play->now;
    for (size_t place = 0; has_extensions && place < sheet->ranked; place++) {
        sheet->next_deadline = sooner(play, sheet->next_deadline, sheet->ranking[place]->extension);
    }
}

void contest_view(struct contest_view *view, const struct play *play, struct contest *contest,
                  struct caller caller) {
    notice_deadlines(play, contest);
    *view = (struct contest_view){
        .contest = contest,
        .play = play,
        .caller = caller,
        .id = contest->id,
        .next_id = uuid_is_null(contest->schedule.next_id) ? NULL : contest->schedule.next_id,
        .name = contest->name,
        .terms = contest->terms,
        .state = contest_state(play, contest),
        .revealed = contest_is_revealed(play, contest),
        .mazes_differ = contest->sheet->course.count > 1,
        .entrant_count = contest->sheet->ranked,
        .run_count = contest->sheet->run_count,
        .created_at = contest->created_at,
        .starts_at = contest->schedule.starts_at,
        .closes_at = contest->schedule.closes_at,
        .expires_at = contest_expires_at(play, contest),
        .version = contest->version,
    };
}

struct maze_view contest_maze(const struct contest_view *view, int32_t maze) {
    const tm_spec *spec = course_spec(&view->contest->sheet->course, maze);
    return (struct maze_view){
        .size = {spec->maze.grid.rows, spec->maze.grid.cols, NULL},
        .generator = spec->origin.generated ? tm_generator_names[spec->recipe.generator] : NULL,
        .rules.max_turns = spec->rules.max_turns,
        .rules.sight = spec->rules.sight,
        .rules.slip = spec->rules.slip,
        .rules.min_reward = tm_rules_floor(&spec->rules, &spec->maze.grid),
        .tiled = spec->origin.tiled,
    };
}

const struct entrant *entrant_in_place(const struct contest_view *view, size_t place) {
    return view->contest->sheet->ranking[place];
}

const struct entrant *entrant_after(const struct contest_view *view,
                                    const struct entrant *entrant) {
    entrant = entrant ? entrant->by_name.next : view->contest->sheet->by_name;
    while (entrant && entrant->removed) {
        entrant = entrant->by_name.next;
    }
    return view->caller.is_host || !view->terms.anonymous ? entrant : NULL;
}

static const char *name_shown(const struct contest_view *view, const struct entrant *entrant) {
    bool shown = !view->terms.anonymous || view->caller.is_host || view->caller.entrant == entrant;
    return shown ? entrant->name : NULL;
}

// With fog or more mazes, where others walk would map what an entrant has not been shown.
static bool shows_positions(const struct contest_view *view) {
    return slot_count(&view->terms) == 1 && view->terms.reveal &&
           view->contest->sheet->course.specs[0].rules.sight == TM_NO_FOG;
}

static int32_t runs_ended(const struct entrant *entrant) {
    const struct run *latest = latest_run(entrant);
    return entrant->run_count - (latest && latest->result.ending == TM_END_NONE);
}

static struct standing standing_at_rank(const struct contest_view *view,
                                        const struct entrant *entrant, int32_t rank) {
    struct standing standing = {
        .name = name_shown(view, entrant),
        .entry = entrant->number,
        .rank = rank,
        .best = entrant->best,
        .time = entrant->best.solved > 0 ? MAX(entrant->best.won_at - view->starts_at, 0) : 0,
        .maze = -1,
        .turn = -1,
    };
    const struct run *latest = latest_run(entrant);
    if (latest) {
        bool under_way = latest->result.ending == TM_END_NONE;
        standing.attempts = (entrant->run_count - 1) / view->terms.mazes + 1;
        standing.maze = (entrant->run_count - 1) % view->terms.mazes;
        standing.turn = latest->result.turns;
        standing.playing = under_way && !entrant_is_closed(view->play, entrant);
        standing.finished = !under_way && standing.maze == view->terms.mazes - 1;
        standing.has_position = shows_positions(view);
        standing.position = standing.has_position ? entrant->position : (tm_cell){0};
    }
    return standing;
}

struct standing standing_of(const struct contest_view *view, const struct entrant *entrant) {
    return standing_at_rank(view, entrant, ranking_rank(entrant));
}

void standing_advance(struct standing *standing, const struct contest_view *view, size_t place) {
    const struct entrant *entrant = entrant_in_place(view, place);
    bool ties =
        place > 0 && tally_compare(&standing->best, &entrant->best, view->terms.rank_by) == 0;
    *standing = standing_at_rank(view, entrant, ties ? standing->rank : (int32_t)place + 1);
}

struct entrant_view entrant_view(const struct contest_view *view, const struct entrant *entrant) {
    bool finished = runs_ended(entrant) >= view->terms.mazes;
    enum attendance begun = finished ? ENTRANT_FINISHED : ENTRANT_UNFINISHED;
    return (struct entrant_view){
        .name = name_shown(view, entrant),
        .ref = view->caller.is_host ? entrant->ref : NULL,
        .attendance = entrant->run_count == 0 ? ENTRANT_ABSENT : begun,
        .extension = entrant->extension,
        .closes_at = view->closes_at != 0 ? MAX(view->closes_at, entrant->extension) : 0,
        .closed = entrant_is_closed(view->play, entrant),
        .slot = runs_ended(entrant),
    };
}

static bool sees_runs(const struct contest_view *view) {
    return view->revealed || view->caller.is_host;
}

enum play_result contest_secret(const struct contest_view *view, struct secret *secret) {
    if (!sees_runs(view)) {
        return view->terms.reveal ? PLAY_CONTEST_SECRET : PLAY_CONTEST_PRIVATE;
    }
    *secret = view->contest->secret;
    return PLAY_OK;
}

bool run_view(struct run_view *run, const struct contest_view *view, const struct entrant *entrant,
              int32_t slot) {
    if (slot >= entrant->run_count || !sees_runs(view)) {
        return false;
    }
    const struct run *played = &entrant->runs[slot];
    *run = (struct run_view){name_shown(view, entrant), played->watch_id, played->result};
    return true;
}

void contests_summarize(const struct play *play, summary_visitor *visit, void *context) {
    const struct contest *contest = contest_table(play)->by_id;
    while (contest && contest->by_id.next) {
        contest = contest->by_id.next;
    }
    for (; contest; contest = contest->by_id.prev) {
        struct contest_summary summary = {
            .id = contest->id,
            .name = contest->name,
            .address = &contest->account->client,
            .state = contest_state(play, contest),
            .entrants = contest->schedule.entrants,
            .mazes = contest->terms.mazes,
            .bytes = contest->schedule.reserved,
            .created_at = contest->created_at,
            .closes_at = contest->schedule.closes_at,
        };
        if (!contest->schedule.deleted && !visit(context, &summary)) {
            return;
        }
    }
}
