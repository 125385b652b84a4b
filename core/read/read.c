// Reads a file and, if that raises a question, follows each answer until it leads to a maze. So
// every choice that the caller is given is known to succeed.
#include "reader.h"

// Attempts are fewer for a large file, so that asking costs a few times what reading does.
enum { FEWEST_ATTEMPTS = 8, MOST_ATTEMPTS = 48, CELLS_FOR_ATTEMPTS = 1 << 17, NO_ROUTE_RANK = 100 };

const char *const tm_role_names[] = {"wall", "open", "target", "mud",   "pit",
                                     "coin", "key",  "door",   "chest", "start"};

typedef struct {
    tm_choice choice;
    int rank; // the sum of its answers' places among their fellows; the lowest is the likeliest
    enum { UNTRIED, SPENT, SOUND } state;
    uint64_t digest; // of the maze that it gives
} candidate;

typedef struct {
    tm_span text;
    tm_symbol *store; // after the rows. Both serve every attempt
    tm_reader reader;
    tm_reading trial;
    candidate candidates[MOST_ATTEMPTS + TM_MAX_ANSWERS];
    int count;
    tm_row rows[];
} search;

static void describe_symbols(tm_reader *reader) {
    tm_reading *reading = reader->reading;
    for (const tm_symbol *symbol = reader->used; *symbol; symbol++) {
        tm_symbol_use *use = &reading->symbols[reading->symbol_count++];
        int role = reader->roles.of[*symbol];
        const char *at = tm_sheet_find(&reader->sheet, *symbol).at;
        *use = (tm_symbol_use){.role = role == TM_ROLE_TRAIL ? TM_ROLE_OPEN : role,
                               .count = reader->census.of[*symbol],
                               .line = at ? tm_line_at(reader, at) : 0,
                               .column = at ? tm_column_at(reader, at) : 0};
        memcpy(use->text, reader->alphabet.names[*symbol], sizeof use->text);
    }
    for (int symbol = 0; symbol < TM_SYMBOL_COUNT; symbol++) {
        bool implied = reader->format == TM_MATRIX && tm_is_digit(symbol);
        if (reader->roles.of[symbol] == TM_ROLE_WALL &&
            (reader->census.of[symbol] > 0 || implied)) {
            tm_append(reading->wall, sizeof reading->wall, "",
                      symbol == TM_BLANK ? " " : reader->alphabet.names[symbol]);
        }
    }
}

static tm_read_status attempt(search *in, tm_reading *reading, const tm_choice *given) {
    static const char *const formats[] = {"characters", "matrix", "movingai", "thin_walls",
                                          "wall_bits"};
    tm_reader *reader = &in->reader;
    *reading = (tm_reading){0};
    *reader = (tm_reader){.text = in->text,
                          .given = given,
                          .reading = reading,
                          .sheet.rows = in->rows,
                          .store = in->store,
                          .grid = &reading->maze.grid};
    tm_alphabet_init(&reader->alphabet);
    memset(&reader->roles, TM_NO_ROLE, sizeof reader->roles);
    bool understood = tm_read_legend(reader) && tm_parse(reader) && tm_take_census(reader) &&
                      tm_read_notes(reader) && tm_assign_roles(reader) && tm_place_ends(reader);
    reading->format = formats[reader->format];
    describe_symbols(reader);
    if (!understood || reader->status != TM_READ_OK) {
        free(reader->grid->cells);
        reader->grid->cells = NULL;
    }
    return reader->status;
}

static void add_answers(search *in, int rank) {
    int room = (int)(sizeof in->candidates / sizeof *in->candidates);
    for (int i = 0; i < in->reader.answer_count && in->count < room; i++) {
        in->candidates[in->count++] = (candidate){in->reader.answers[i], rank + i, UNTRIED, 0};
    }
}

// Of equals it takes the later, which is the nearer to an end, if they are still to be tried.
static candidate *likeliest(search *in, unsigned state) {
    candidate *best = NULL;
    for (candidate *next = in->candidates; next < in->candidates + in->count; next++) {
        if (next->state == state && (!best || next->rank < best->rank + (state == UNTRIED))) {
            best = next;
        }
    }
    return best;
}

// Frees the maze.
static void judge(search *in, candidate *tried, tm_maze *maze) {
    uint64_t digest =
        tm_grid_index(&maze->grid, maze->start) << 32 | tm_grid_index(&maze->grid, maze->target);
    for (size_t i = 0, size = tm_grid_size(&maze->grid); i < size; i++) {
        digest = (digest ^ maze->grid.cells[i]) * 0x100000001B3; // FNV's prime
    }
    tm_role_map tiles = {{TM_ROLE_WALL, TM_ROLE_OPEN, TM_ROLE_OPEN, TM_ROLE_MUD, TM_ROLE_PIT,
                          TM_ROLE_COIN, TM_ROLE_KEY, TM_ROLE_DOOR, TM_ROLE_CHEST}};
    bool has_route =
        tm_route_length(&in->reader, &tiles, (tm_cell[]){maze->start, maze->target}) > 0;
    tried->rank += has_route ? 0 : NO_ROUTE_RANK;
    tried->digest = digest;
    tried->state = SOUND;
    tm_grid_free(&maze->grid);
}

static void list_choices(search *in, tm_reading *reading) {
    for (candidate *best;
         reading->choice_count < TM_MAX_CHOICES && (best = likeliest(in, SOUND));) {
        if (reading->choice_count > 1 && best->rank > NO_ROUTE_RANK + 1) {
            break;
        }
        reading->choices[reading->choice_count++] = best->choice;
        for (candidate *same = in->candidates; same < in->candidates + in->count; same++) {
            same->state = same->digest == best->digest ? SPENT : same->state;
        }
    }
}

// If no answer leads to a maze, the file is faulty, and the first fault that was met says how.
static tm_read_status find_choices(search *in, tm_reading *reading) {
    size_t attempts =
        CELLS_FOR_ATTEMPTS / (tm_read_max_cells(in->text.at, tm_span_size(in->text)) + 1);
    attempts = attempts < FEWEST_ATTEMPTS ? FEWEST_ATTEMPTS : attempts;
    const candidate *faulty = NULL;
    add_answers(in, 0);
    for (candidate *next; attempts > 0 && (next = likeliest(in, UNTRIED)); attempts--) {
        tm_read_status status = attempt(in, &in->trial, &next->choice);
        next->state = SPENT;
        if (status == TM_READ_OK) {
            judge(in, next, &in->trial.maze);
        } else if (status == TM_READ_AMBIGUOUS) {
            add_answers(in, next->rank);
        } else if (!faulty) {
            faulty = next;
        }
        if (in->reader.status == TM_READ_NO_MEMORY) {
            *reading = in->trial;
            return TM_READ_NO_MEMORY;
        }
        if (reading->symbol_count == 0) {
            memcpy(reading->symbols, in->trial.symbols, sizeof reading->symbols);
            reading->symbol_count = in->trial.symbol_count;
        }
    }
    list_choices(in, reading);
    if (reading->choice_count == 0 && faulty) {
        return attempt(in, reading, &faulty->choice);
    }
    return reading->choice_count > 0 ? TM_READ_AMBIGUOUS : TM_READ_INVALID;
}

tm_read_status tm_read(tm_reading *reading, const char *text, size_t length,
                       const tm_read_options *options) {
    size_t rows = length < TM_MAX_ROWS ? length + 1 : TM_MAX_ROWS;
    search *in = malloc(sizeof *in + rows * sizeof *in->rows + length + 1);
    if (!in) {
        *reading = (tm_reading){0};
        tm_out_of_memory(&(tm_reader){.reading = reading});
        return TM_READ_NO_MEMORY;
    }
    text = length > 0 ? text : "";
    in->text = (tm_span){text, text + length};
    in->store = (tm_symbol *)(in->rows + rows);
    tm_take(&in->text, "\xEF\xBB\xBF"); // a byte-order mark
    tm_choice given = {.options = *options,
                       .has_start = options->start != NULL,
                       .has_target = options->target != NULL,
                       .start = options->start ? *options->start : (tm_cell){0, 0},
                       .target = options->target ? *options->target : (tm_cell){0, 0}};
    given.options.start = given.options.target = NULL;
    in->count = 0;
    tm_read_status status = attempt(in, reading, &given);
    status = status == TM_READ_AMBIGUOUS ? find_choices(in, reading) : status;
    free(in);
    return status;
}

size_t tm_read_max_cells(const char *text, size_t length) {
    const size_t most = (size_t)TM_MAX_SIDE * TM_MAX_SIDE;
    if (length == 0 || length >= most) {
        return length > 0 ? most : 0;
    }
    size_t lines = 0;
    size_t longest = 0;
    // A character may be a room, which is four cells with its walls and post.
    size_t each = tm_holds_any((tm_span){text, text + length}, "_456789ABCDEFabcdef") ? 4 : 1;
    size_t cells = 0;
    for (tm_span rest = {text, text + length}; rest.at < rest.end && cells < most;) {
        size_t width = tm_span_size(tm_take_line(&rest));
        longest = width > longest ? width : longest;
        cells = (++lines + 1) * (longest + 1) * each;
    }
    return cells < most ? cells : most;
}
