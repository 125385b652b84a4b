// The saved form of a spec. Its numbers are varints.
//
//   maze: rows, columns, start, target, bits for each cell (0, 1 or 4), and then the cells
//   spec: flags; its maze; the id and value of each parameter that is not as usual, then END;
//         a count of chests' rewards, and those; the agent's policy, if flagged, 4 bits a cell
#include <treasure_maze/parameters.h>

#include <string.h>
#include <treasure_maze/policy.h>
#include <treasure_maze/varint.h>

#include "fault.h"

enum { GENERATED = 1, TILED = 2, HAS_POLICY = 4, ALL_FLAGS = 7 };
enum { END = 127 };
enum { PLAIN_BITS = 1, TILE_BITS = 4 };
// The first two parameters are the maze's size, which the maze holds.
enum { FIRST_SAVED = TM_PARAM_COLS + 1 };

typedef struct {
    uint8_t *bytes; // NULL to count only
    size_t length;
} writer;

typedef struct {
    const uint8_t *bytes;
    size_t left;
    bool damaged;
} reader;

static void put_number(writer *out, uint64_t number) {
    uint8_t unused[TM_VARINT_MOST_BYTES];
    out->length += tm_varint_encode(number, out->bytes ? out->bytes + out->length : unused);
}

static uint64_t take_number(reader *in, uint64_t most) {
    uint64_t number = 0;
    size_t length = tm_varint_decode(in->bytes, in->left, &number);
    if (length == 0 || number > most) {
        in->damaged = true;
        return 0;
    }
    in->bytes += length;
    in->left -= length;
    return number;
}

// Small whole numbers are doubles whose last bytes are zero, so turning them round shortens them.
static void put_value(writer *out, double value) {
    uint64_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    put_number(out, __builtin_bswap64(bits));
}

static double take_value(reader *in) {
    uint64_t bits = __builtin_bswap64(take_number(in, UINT64_MAX));
    double value = 0;
    memcpy(&value, &bits, sizeof value);
    return value;
}

static size_t packed_size(size_t count, unsigned bits) {
    return (count * bits + 7) / 8;
}

// Inline, so that each of the two widths gets a loop of its own.
static inline void put_packed(writer *out, const uint8_t *values, size_t count, unsigned bits) {
    const size_t per_byte = 8 / bits;
    uint8_t *bytes = out->bytes ? out->bytes + out->length : NULL;
    for (size_t first = 0; bytes && first < count; first += per_byte) {
        unsigned byte = 0;
        for (size_t i = 0; i < per_byte && first + i < count; i++) {
            byte |= (unsigned)values[first + i] << (i * bits);
        }
        *bytes++ = (uint8_t)byte;
    }
    out->length += packed_size(count, bits);
}

// NULL if the bytes run out, or memory does.
static inline uint8_t *take_packed(reader *in, size_t count, unsigned bits) {
    size_t size = packed_size(count, bits);
    in->damaged |= in->left < size;
    uint8_t *values = in->damaged ? NULL : malloc(count);
    if (values) {
        const uint8_t *bytes = in->bytes;
        for (size_t i = 0; i < count; i++) {
            values[i] = bytes[i * bits / 8] >> (i * bits % 8) & ((1U << bits) - 1);
        }
        in->bytes += size;
        in->left -= size;
    }
    return values;
}

static void put_maze(writer *out, const tm_maze *maze) {
    const tm_grid *grid = &maze->grid;
    put_number(out, (uint64_t)grid->rows);
    put_number(out, (uint64_t)grid->cols);
    put_number(out, tm_grid_index(grid, maze->start));
    put_number(out, tm_grid_index(grid, maze->target));
    if (!grid->cells) {
        put_number(out, 0);
    } else if (tm_grid_has_tiles(grid)) {
        put_number(out, TILE_BITS);
        put_packed(out, grid->cells, tm_grid_size(grid), TILE_BITS);
    } else {
        put_number(out, PLAIN_BITS);
        put_packed(out, grid->cells, tm_grid_size(grid), PLAIN_BITS);
    }
}

static tm_cell take_cell(reader *in, const tm_grid *grid) {
    int32_t index = (int32_t)take_number(in, tm_grid_size(grid) - 1);
    return (tm_cell){index / grid->cols, index % grid->cols};
}

static bool tiles_are_sound(const tm_grid *grid) {
    size_t size = tm_grid_size(grid);
    bool sound = true;
    for (size_t i = 0; i < size; i++) {
        sound &= grid->cells[i] <= TM_CHEST && grid->cells[i] != TM_TREASURE;
    }
    return sound && tm_grid_count(grid, TM_KEY, size) <= 1 &&
           tm_grid_count(grid, TM_CHEST, size) <= TM_MAX_CHESTS;
}

// False if it is damaged, or memory runs out.
static bool take_maze(reader *in, tm_maze *maze) {
    tm_grid *grid = &maze->grid;
    grid->rows = (int32_t)take_number(in, TM_MAX_SIDE);
    grid->cols = (int32_t)take_number(in, TM_MAX_SIDE);
    in->damaged |= !tm_grid_sides_fit(grid->rows, grid->cols);
    if (in->damaged) {
        return false;
    }
    maze->start = take_cell(in, grid);
    maze->target = take_cell(in, grid);
    uint64_t bits = take_number(in, TILE_BITS);
    if (bits == TILE_BITS) {
        grid->cells = take_packed(in, tm_grid_size(grid), TILE_BITS);
        in->damaged |= grid->cells && !tiles_are_sound(grid);
    } else if (bits == PLAIN_BITS) {
        grid->cells = take_packed(in, tm_grid_size(grid), PLAIN_BITS);
    } else {
        in->damaged |= bits != 0;
    }
    in->damaged |= tm_maze_check_ends(maze) != TM_ENDS_FINE;
    return !in->damaged && (grid->cells || bits == 0);
}

static void put_parameters(writer *out, const tm_spec *spec) {
    tm_spec settled = *spec;
    settled.rules.min_reward = tm_rules_floor(&spec->rules, &spec->maze.grid);
    for (tm_parameter_id id = (tm_parameter_id)FIRST_SAVED; id < TM_PARAM_COUNT; id++) {
        double value = tm_parameter_get(&tm_parameters[id], &settled);
        if (value != tm_parameters[id].usual) {
            put_number(out, id);
            put_value(out, value);
        }
    }
    put_number(out, END);
}

static void take_parameters(reader *in, tm_spec *spec) {
    for (uint64_t id = take_number(in, END); id != END; id = take_number(in, END)) {
        double value = take_value(in);
        in->damaged |= id < FIRST_SAVED || id >= TM_PARAM_COUNT ||
                       !tm_parameter_check(&tm_parameters[id], value, &(tm_fault){0});
        if (in->damaged) {
            return;
        }
        tm_parameter_put(&tm_parameters[id], spec, value);
    }
    spec->rules.has_min_reward = true;
    in->damaged |=
        spec->rules.max_turns < 1 || spec->rules.max_turns > tm_turn_limit(&spec->maze.grid);
}

static void put_chests(writer *out, const tm_spec *spec) {
    const tm_grid *grid = &spec->maze.grid;
    size_t count = grid->cells ? tm_grid_count(grid, TM_CHEST, tm_grid_size(grid)) : 0;
    count = count < TM_MAX_CHESTS ? count : TM_MAX_CHESTS;
    put_number(out, count);
    for (size_t i = 0; i < count; i++) {
        put_number(out, (uint64_t)((int64_t)spec->rules.chest_rewards[i] + TM_MAX_REWARD));
    }
}

static void take_chests(reader *in, tm_rules *rules) {
    for (size_t i = 0, count = take_number(in, TM_MAX_CHESTS); i < count; i++) {
        rules->chest_rewards[i] = (int32_t)take_number(in, 2 * TM_MAX_REWARD) - TM_MAX_REWARD;
    }
}

static bool take_policy(reader *in, tm_spec *spec) {
    size_t size = tm_policy_size(&spec->maze.grid);
    spec->agent_policy = take_packed(in, size, TILE_BITS);
    for (size_t i = 0; spec->agent_policy && i < size; i++) {
        in->damaged |= spec->agent_policy[i] > TM_NO_ACTION;
    }
    return spec->agent_policy != NULL;
}

size_t tm_spec_encode(const tm_spec *spec, uint8_t *bytes) {
    writer out = {0};
    out.bytes = bytes;
    put_number(&out, (spec->origin.generated ? GENERATED : 0) | (spec->origin.tiled ? TILED : 0) |
                         (spec->agent_policy ? HAS_POLICY : 0));
    put_maze(&out, &spec->maze);
    put_parameters(&out, spec);
    put_chests(&out, spec);
    if (spec->agent_policy) {
        put_packed(&out, spec->agent_policy, tm_policy_size(&spec->maze.grid), TILE_BITS);
    }
    return out.length;
}

size_t tm_spec_encoded_most(const tm_spec *spec) {
    enum { OTHER_NUMBERS = 8 };
    const tm_grid *grid = &spec->maze.grid;
    return (size_t)TM_VARINT_MOST_BYTES * (OTHER_NUMBERS + 2 * TM_PARAM_COUNT + TM_MAX_CHESTS) +
           packed_size(tm_grid_size(grid), TILE_BITS) +
           (spec->agent_policy ? packed_size(tm_policy_size(grid), TILE_BITS) : 0);
}

static bool take_spec(reader *in, tm_spec *spec) {
    uint64_t flags = take_number(in, ALL_FLAGS);
    spec->origin.generated = flags & GENERATED;
    spec->origin.tiled = flags & TILED;
    if (!take_maze(in, &spec->maze)) {
        return false;
    }
    take_parameters(in, spec);
    take_chests(in, &spec->rules);
    in->damaged |= !spec->origin.generated && (!spec->maze.grid.cells || spec->origin.new_maze);
    return !(flags & HAS_POLICY) || take_policy(in, spec);
}

bool tm_spec_decode(tm_spec *spec, const uint8_t *bytes, size_t length, tm_fault *fault) {
    reader in = {bytes, length, false};
    *spec = tm_usual_spec();
    bool complete = take_spec(&in, spec);
    in.damaged |= complete && in.left > 0;
    if (complete && !in.damaged) {
        return true;
    }
    tm_spec_free(spec);
    return in.damaged
               ? tm_bad_maze(fault, "maze", "was not saved like this: its bytes are damaged.")
               : tm_out_of_memory(fault);
}
