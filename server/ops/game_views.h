// Games as JSON. A function named put_..._members writes into an object that the caller opens and
// closes, so that an operation can add members of its own.
#ifndef OPS_GAME_VIEWS_H
#define OPS_GAME_VIEWS_H

#include "games/view.h"
#include "ops/field_types.h"
#include "ops/grid_views.h"
#include "ops/json_output.h"

extern const struct field seen_field, distance_field, view_field;

// The parts of a reply that a caller can ask for or leave out.
struct extras {
    bool observation;
    bool seen;
    bool distance;
    bool has_view;
    tm_view_kind view;
};

static inline struct extras extras_of(const struct fields *fields) {
    return (struct extras){
        .observation = field_number(fields, &observe_field, true),
        .seen = field_number(fields, &seen_field, false),
        .distance = field_number(fields, &distance_field, false),
        .has_view = field_given(fields, &view_field),
        .view = (tm_view_kind)field_number(fields, &view_field, TM_VIEW_WINDOW),
    };
}

// About the most that these take, for call_reserve, apart from any `view`.
size_t snapshot_size(const struct view *view);
size_t result_size(struct outline outline, struct extras extras);

enum { VIEW_BYTES_PER_CELL = 4 };

// The cells in a `view` of a game of this size and sight; 0 for a window without fog.
size_t observation_cells(tm_view_kind kind, const tm_grid *size, int32_t sight);

void put_snapshot_members(struct buffer *out, const struct view *view, struct extras extras);
void put_result_members(struct buffer *out, const struct view *view, tm_reward reward,
                        struct extras extras);

// status and reason.
void put_status_members(struct buffer *out, const tm_progress *progress);
// totalReward, turn and steps.
void put_tally_members(struct buffer *out, const tm_progress *progress);
// Those two, with terminated, truncated, state, episode, hasKey, coins and slipped.
void put_progress_members(struct buffer *out, const tm_progress *progress, int64_t episode);
// rewards, maxTurns and sight; and with tiles, onPit and any chests.
void put_rules_members(struct buffer *out, const struct view *view);
// All but the trail.
void put_agent_members(struct buffer *out, const tm_agent_progress *agent, tm_difficulty difficulty,
                       bool gave_up);

void put_distance(struct buffer *out, const struct view *view);

#endif
