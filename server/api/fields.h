// The one reader of fields, whether they come as JSON or as name=value pairs. What it gives is
// checked and in plain C types.
#ifndef API_FIELDS_H
#define API_FIELDS_H

#include "api/problem.h"
#include "contests/keys.h"
#include "games/games.h"
#include "games/moves.h"

enum { MAX_BATCH = 4096 };

// Beside each is the member of field_value that holds it, if that is not `number`.
enum field {
    FIELD_ACTION,
    FIELD_ACTIONS, // list of uint8_t
    FIELD_TURN,
    FIELD_EPISODE,
    FIELD_OBSERVE,
    FIELD_SEEN,
    FIELD_DISTANCE,
    FIELD_FORMAT,
    FIELD_TABLE_FORMAT,
    FIELD_RESTART, // place
    FIELD_IDS,     // list of uuid_t, nil for what is not a UUID
    FIELD_TURNS,   // list of int64_t
    FIELD_AUTO_RESET,
    FIELD_RANDOM_START,
    FIELD_COLUMNS,
    FIELD_ALGORITHM,
    FIELD_TRACE,
    FIELD_FROM, // place
    FIELD_NAME, // list of one struct name
    FIELD_MAZES,
    FIELD_ENTRANTS, // list of struct name
    FIELD_RANK_BY,
    FIELD_CLOSES_AT,
    FIELD_SECRET, // secret
    FIELD_COUNTDOWN,
    // A route that takes this one takes all that follow within it: "game.rows".
    FIELD_GAME,
    FIELD_ROWS,
    FIELD_COLS,
    FIELD_DENSITY,
    FIELD_GENERATOR,
    FIELD_LOOPS,
    FIELD_MAZE, // maze
    FIELD_WALL,
    FIELD_SEED,
    FIELD_START,  // place
    FIELD_TARGET, // place
    FIELD_DIFFICULTY,
    FIELD_MAX_TURNS,
    FIELD_SIGHT,
    FIELD_TREASURE_REWARD,
    FIELD_WALL_REWARD,
    FIELD_REVISIT_REWARD,
    FIELD_STEP_REWARD,
    FIELD_COUNT,
};

typedef uint64_t field_set;
#define WITH(name) ((field_set)1 << FIELD_##name)
#define GENERATOR_FIELDS (WITH(ROWS) | WITH(COLS) | WITH(DENSITY) | WITH(GENERATOR) | WITH(LOOPS))

// A maze as lines of text for the core's reader.
struct maze_text {
    char *text; // NULL for the original maze
    uint32_t length;
    bool rows_only;
};

struct field_list {
    void *items;
    size_t count;
};

union field_value {
    int64_t number; // also a flag, a choice, a time, millionths or a tm_reward
    struct start_choice place;
    struct field_list list;
    struct secret secret;
    struct maze_text maze;
};

struct fields {
    field_set allowed;
    field_set present;
    union field_value values[FIELD_COUNT];
};

struct field_name {
    char text[32];
};

// Reads the query and, with `read_body`, the body, decoding them in place. `observe` is always
// allowed. `fields` must have none present, and is to be freed even after a failure.
bool fields_read(struct fields *fields, field_set allowed, struct http_request *request,
                 bool read_body, struct problem *problem);
void fields_free(struct fields *fields);

// As this route's caller spells it.
struct field_name field_name(const struct fields *fields, enum field field);

// Sets an invalid_field problem whose detail begins with the field's name. Always false.
bool field_fail(const struct fields *fields, enum field field, struct problem *problem,
                const char *format, ...) __attribute__((format(printf, 4, 5)));

static inline bool field_given(const struct fields *fields, enum field field) {
    return fields->present >> field & 1;
}

static inline int64_t field_number(const struct fields *fields, enum field field, int64_t absent) {
    return field_given(fields, field) ? fields->values[field].number : absent;
}

static inline struct field_list field_list(const struct fields *fields, enum field field) {
    return field_given(fields, field) ? fields->values[field].list : (struct field_list){0};
}

// NULL if absent.
static inline const tm_cell *field_cell(const struct fields *fields, enum field field) {
    return field_given(fields, field) ? &fields->values[field].place.cell : NULL;
}

#endif
