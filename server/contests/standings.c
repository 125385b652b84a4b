#include "contests/standings.h"

#include "contests/model.h"
#include "games/game.h"

#include <stdlib.h>

void contest_view(struct contest_view *view, const struct play *play,
                  const struct contest *contest) {
    const tm_spec *blueprint = &contest->terms.blueprint;
    const tm_grid *grid = &blueprint->maze.grid;
    *view = (struct contest_view){
        .contest = contest,
        .id = contest->id,
        .next_id = uuid_is_null(contest->schedule.next_id) ? NULL : contest->schedule.next_id,
        .name = contest->terms.name.text,
        .state = contest_state(play, contest),
        .open_entry = contest->terms.open_entry,
        .mazes = contest->terms.mazes,
        .rank_by = contest->terms.rank_by,
        .size = {grid->rows, grid->cols, NULL},
        .generator = grid->cells ? NULL : tm_generator_names[blueprint->recipe.generator],
        .sight = blueprint->rules.sight,
        .max_turns = blueprint->rules.max_turns,
        .entrant_count = HASH_CNT(by_name, contest->entrants),
        .game_count = contest->game_count,
        .created_at = contest->created_at,
        .starts_at = contest->schedule.starts_at,
        .closes_at = contest->schedule.closes_at,
        .expires_at = contest_expires_at(play, contest),
        .version = contest->version,
    };
}

static void count_game(struct standing *standing, const struct contest_view *view,
                       const struct game *game) {
    const tm_progress *progress = &game->core.progress;
    standing->played += progress->ending != TM_END_NONE;
    standing->playing = progress->ending == TM_END_NONE && view->state != CONTEST_CLOSED;
    standing->turn = progress->turn;
    if (progress->ending == TM_END_TREASURE) {
        standing->solved++;
        standing->turns += progress->turn;
        standing->time = game_last_move_at(game) - view->starts_at;
    }
    // With fog or more mazes, where others walk would map what an entrant has not been shown.
    if (view->mazes == 1 && view->sight == TM_NO_FOG) {
        standing->has_position = true;
        standing->position = progress->player;
    }
}

static struct standing standing_of(const struct contest_view *view, const struct entrant *entrant) {
    struct standing standing = {.name = entrant->name, .entry = entrant->position, .turn = -1};
    for (int32_t maze = 0; maze < entrant->games_begun; maze++) {
        if (entrant->games[maze].listener.game) {
            count_game(&standing, view, entrant->games[maze].listener.game);
        }
    }
    standing.finished = standing.played == view->mazes;
    return standing;
}

static int compare(int64_t a, int64_t b) {
    return (a > b) - (a < b);
}

static int compare_merit(const struct standing *a, const struct standing *b, enum rank_by rank_by) {
    if (a->solved != b->solved) {
        return compare(b->solved, a->solved);
    }
    return rank_by == RANK_BY_TIME ? compare(a->time, b->time) : compare(a->turns, b->turns);
}

static int compare_place(const void *first, const void *second, void *rank_by) {
    const struct standing *a = first;
    const struct standing *b = second;
    int order = compare_merit(a, b, *(const enum rank_by *)rank_by);
    return order != 0 ? order : compare(a->entry, b->entry);
}

struct standing *contest_standings(const struct contest_view *view) {
    struct standing *standings = calloc(view->entrant_count + 1, sizeof *standings);
    if (!standings) {
        return NULL;
    }
    for (const struct entrant *entrant = view->contest->entrants; entrant;
         entrant = entrant->by_name.next) {
        standings[entrant->position] = standing_of(view, entrant);
    }
    enum rank_by rank_by = view->rank_by;
    qsort_r(standings, view->entrant_count, sizeof *standings, compare_place, &rank_by);
    for (size_t i = 0; i < view->entrant_count; i++) {
        bool tied = i > 0 && compare_merit(&standings[i - 1], &standings[i], rank_by) == 0;
        standings[i].rank = tied ? standings[i - 1].rank : (int32_t)i + 1;
    }
    return standings;
}

enum play_result contest_reveal_secret(const struct contest_view *view, struct secret *secret) {
    if (view->state != CONTEST_CLOSED) {
        return PLAY_CONTEST_SECRET;
    }
    *secret = view->contest->secret;
    return PLAY_OK;
}

enum play_result contest_list_runs(const struct contest_view *view,
                                   void (*visit)(void *context, const struct run *run),
                                   void *context) {
    if (view->state != CONTEST_CLOSED) {
        return PLAY_CONTEST_SECRET;
    }
    for (const struct entrant *entrant = view->contest->entrants; entrant;
         entrant = entrant->by_name.next) {
        for (int32_t maze = 0; maze < entrant->games_begun; maze++) {
            const struct game *game = entrant->games[maze].listener.game;
            if (game) {
                visit(context, &(struct run){entrant->name, maze, game->watch_id,
                                             game->core.progress.ending, game->core.progress.turn});
            }
        }
    }
    return PLAY_OK;
}
