#include "render/report.h"

#include "render/text.h"

static const char *const endings[] = {
    [TM_END_TREASURE] = "the treasure is found",
    [TM_END_BLOCKED] = "there is no way to move",
    [TM_END_AGENT_WON] = "the agent reached the treasure first",
    [TM_END_OUT_OF_REWARD] = "the total reward fell too low",
    [TM_END_OUT_OF_TURNS] = "the turns ran out",
    [TM_END_PIT] = "a fall into a pit",
    [TM_END_CHEST] = "a lesser chest is found",
    [TM_END_RESIGNED] = "resigned",
};

// The first of `shown` rows or columns that are centred on `at`, as far as the edges allow.
static int32_t first_shown(int32_t at, int32_t shown, int32_t whole) {
    int32_t first = at > shown / 2 ? at - shown / 2 : 0;
    return first < whole - shown ? first : whole - shown;
}

tm_area report_area(const struct report *report) {
    tm_grid size = report->size;
    tm_cell player = report->progress.player;
    int32_t rows = size.rows < REPORT_MAX_SIDE ? size.rows : REPORT_MAX_SIDE;
    int32_t cols = size.cols < REPORT_MAX_SIDE ? size.cols : REPORT_MAX_SIDE;
    tm_cell corner = {first_shown(player.row, rows, size.rows),
                      first_shown(player.col, cols, size.cols)};
    return (tm_area){corner, rows, cols};
}

static double as_number(tm_reward reward) {
    return (double)reward / TM_REWARD_UNIT;
}

static const char *plural(size_t count) {
    return count == 1 ? "" : "s";
}

static const char *consequence_of(tm_move move) {
    switch (tm_move_detail(move)) {
    case TM_MUD:
        return " into mud";
    case TM_PIT:
        return tm_move_restarts(move) ? " into a pit, and are back at the start" : " into a pit";
    case TM_COIN:
        return " and took a coin";
    case TM_KEY:
        return " and took the key, which opens every door";
    default:
        return tm_move_outcome(move) == TM_PLAYER_REVISITED ? " to a cell you had visited" : "";
    }
}

// Goes on from "You".
static void put_move(struct buffer *out, tm_move move) {
    const char *heading = tm_action_names[tm_move_heading(move)];
    bool slipped = tm_move_luck(move) != TM_NO_SLIP;
    if (slipped) {
        buffer_printf(out, " chose %s, but slipped %s", tm_action_names[tm_move_action(move)],
                      heading);
    } else {
        buffer_printf(out, " %s %s", tm_move_changes_cell(move) ? "moved" : "tried", heading);
    }
    buffer_put(out, tm_move_changes_cell(move) ? consequence_of(move) : " and found the way shut");
}

static void put_moves(struct buffer *out, const struct report_moves *moves) {
    if (moves->applied < moves->sent) {
        buffer_printf(out, "The game ended after %zu of your %zu moves", moves->applied,
                      moves->sent);
    } else if (moves->applied != 1) {
        buffer_printf(out, "You made %zu moves", moves->applied);
    }
    if (moves->sent != 1) {
        buffer_printf(out, ", with %zu bump%s. ", moves->bumps, plural(moves->bumps));
    }
    if (moves->applied > 0) {
        buffer_put(out, moves->sent == 1 ? "You" : "Last, you");
        put_move(out, moves->last);
        buffer_put(out, ". ");
    }
    buffer_printf(out, "Reward %.15g.\n", as_number(moves->reward));
}

static void put_introduction(struct buffer *out, const struct report *report) {
    buffer_printf(out, "%s game: lead P to G. Its id is %s\n",
                  report->occasion == OCCASION_NEW_GAME ? "A new" : "Your unfinished", report->id);
    if (report->watch_id) {
        buffer_printf(out, "Watch it at %s/#/watch/%s\n", report->site ? report->site : "",
                      report->watch_id);
    }
}

static void put_occasion(struct buffer *out, const struct report *report) {
    if (report->id) {
        put_introduction(out, report);
    } else if (report->occasion == OCCASION_MOVES) {
        put_moves(out, &report->moves);
    } else if (report->progress.turn == 0 && report->progress.ending == TM_END_NONE) {
        buffer_put(out, "The episode has just begun.\n");
    }
}

static void put_places(struct buffer *out, const struct report *report) {
    tm_area area = report_area(report);
    if (area.rows < report->size.rows || area.cols < report->size.cols) {
        buffer_printf(out, "The board shows rows %d to %d and columns %d to %d of %d by %d.\n",
                      area.first.row, area.first.row + area.rows - 1, area.first.col,
                      area.first.col + area.cols - 1, report->size.rows, report->size.cols);
    }
    tm_cell player = report->progress.player;
    buffer_printf(out, "%s at row %d, column %d. The treasure is at row %d, column %d.\n",
                  report->occasion == OCCASION_WATCH ? "The player is" : "You are", player.row,
                  player.col, report->target.row, report->target.col);
}

static void put_tally(struct buffer *out, const struct report *report) {
    const tm_progress *progress = &report->progress;
    buffer_printf(out, "Turn %d of %d. Total reward %.15g.", progress->turn, report->max_turns,
                  as_number(progress->total_reward));
    if (progress->coins > 0) {
        buffer_printf(out, " %d coin%s.", progress->coins, plural((size_t)progress->coins));
    }
    buffer_put(out, progress->has_key ? " The key is held.\n" : "\n");
}

static void put_ways(struct buffer *out, const struct report *report) {
    const char *before = "Ways open: ";
    for (int action = 0; action < TM_ACTION_COUNT; action++) {
        if (report->ways_open & 1U << action) {
            buffer_printf(out, "%s%s", before, tm_action_names[action]);
            before = ", ";
        }
    }
    buffer_put(out, report->ways_open ? "." : "No way is open.");
    if (report->slip > 0) {
        buffer_printf(out, " %.3g%% of moves slip to one side.", 100 * report->slip);
    }
    buffer_put(out, "\n");
}

static void put_ending(struct buffer *out, tm_ending ending, bool in_colour) {
    bool won = tm_ending_status(ending) == TM_WIN;
    if (in_colour) {
        buffer_put(out, won ? "\033[1;32m" : "\033[1;31m");
    }
    buffer_printf(out, "The game is %s: %s.%s\n", won ? "won" : "lost", endings[ending],
                  in_colour ? "\033[0m" : "");
}

void render_report(struct buffer *out, const struct scene *scene, const struct report *report,
                   bool in_colour) {
    render_text_with_legend(out, scene, in_colour);
    buffer_put(out, "\n");
    put_occasion(out, report);
    put_places(out, report);
    put_tally(out, report);
    if (report->progress.ending == TM_END_NONE) {
        put_ways(out, report);
    } else {
        put_ending(out, report->progress.ending, in_colour);
    }
}
