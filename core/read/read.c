// Reads a file and, if that raises a question, follows each answer until it leads to a maze. So
// every choice that the caller is given is known to succeed.
#include "reader.h"

// Attempts are fewer for a large file, so that asking costs a few times what reading does.
enum { FEWEST_ATTEMPTS = 8, MOST_ATTEMPTS = 64, BYTES_FOR_ATTEMPTS = 1 << 17 };
enum { NO_ROUTE_RANK = 100, SPENT = 1000 };

typedef struct {
    tm_choice choice;
    int rank;        // the sum of its answers' places among their fellows; the lowest is likeliest
    uint64_t digest; // of its maze, once it is known to give one
} candidate;

typedef struct {
    tm_reader fresh; // as each attempt begins
    tm_reader reader;
    tm_reading trial;
    candidate candidates[MOST_ATTEMPTS];
    int count;
    tm_row rows[]; // and after them the text and the cells
} search;

static void describe(tm_reader *reader, tm_reading *reading) {
    static const char *const formats[] = {"characters", "matrix", "movingai", "thin_walls",
                                          "wall_bits"};
    const uint8_t *roles = reader->roles.of;
    reading->format = formats[reader->format];
    for (const tm_symbol *c = reader->used; *c; c++) {
        tm_cell place = tm_locate(reader, tm_sheet_find(&reader->sheet, *c).at);
        tm_symbol_use *use = &reading->symbols[reading->symbol_count++];
        *use = (tm_symbol_use){"", roles[*c], reader->count[*c], place.row, place.col};
        memcpy(use->text, reader->alphabet.names[*c], sizeof use->text);
    }
    for (int c = 0; c < TM_SYMBOL_COUNT; c++) {
        const char *name = c == TM_BLANK ? " " : reader->alphabet.names[c];
        bool there = reader->count[c] > 0 || (reader->format == TM_MATRIX && isdigit(c));
        bool named = there && roles[c] == TM_ROLE_WALL;
        tm_append(reading->wall, sizeof reading->wall, "", named ? name : "");
    }
}

static tm_read_status attempt(search *in, tm_reading *reading, const tm_choice *given) {
    tm_reader *reader = &in->reader;
    *reader = in->fresh;
    *reading = (tm_reading){0};
    reader->given = given;
    reader->options = tm_choice_options(given);
    reader->reading = reading;
    reader->grid = &reading->maze.grid;
    if (!(tm_read_legend(reader) && tm_parse(reader) && tm_survey(reader) &&
          tm_read_notes(reader) && tm_assign_roles(reader) && tm_make_maze(reader))) {
        free(reader->grid->cells);
        reader->grid->cells = NULL;
    }
    describe(reader, reading);
    return reader->status;
}

// Queues the answers to the last attempt's question, if it asked one.
static void add_answers(search *in, int rank) {
    for (int i = 0; i < in->reader.answer_count && in->count < MOST_ATTEMPTS; i++) {
        in->candidates[in->count++] = (candidate){in->reader.answers[i], rank + i, 0};
    }
}

// Of equals it takes the later, which is the nearer to a maze.
static candidate *likeliest(search *in) {
    candidate *best = NULL;
    for (candidate *next = in->candidates; next < in->candidates + in->count; next++) {
        best = next->rank < SPENT && (!best || next->rank <= best->rank) ? next : best;
    }
    return best;
}

// Of answers that give one maze only the first is kept. One whose maze has no route comes last.
static bool judge(search *in, candidate *tried, tm_maze *maze) {
    const tm_grid *grid = &maze->grid;
    tried->digest = tm_grid_index(grid, maze->start) << 32 | tm_grid_index(grid, maze->target);
    for (size_t i = 0; i < tm_grid_size(grid); i++) {
        tried->digest = (tried->digest ^ grid->cells[i]) * 0x100000001B3; // FNV's prime
    }
    for (const candidate *other = in->candidates; other < in->candidates + in->count; other++) {
        tried->rank += other != tried && other->digest == tried->digest ? SPENT : 0;
    }
    tm_solution route = {0};
    bool searched = tm_solve(&route, maze, TM_BFS, 0);
    tried->rank += route.solvable ? 0 : NO_ROUTE_RANK;
    tm_solution_free(&route);
    tm_grid_free(&maze->grid);
    return searched || tm_out_of_memory(&in->reader);
}

// If no answer leads to a maze, the file is faulty, and the first fault that was met says how.
static tm_read_status find_choices(search *in, tm_reading *reading, size_t attempts) {
    const candidate *faulty = NULL;
    add_answers(in, 0);
    for (candidate *next; reading->choice_count < TM_MAX_CHOICES && (next = likeliest(in));) {
        if (next->digest) {
            reading->choices[reading->choice_count++] = next->choice;
        } else if (attempts > 0) {
            attempts--;
            tm_read_status status = attempt(in, &in->trial, &next->choice);
            add_answers(in, next->rank);
            if (reading->symbol_count == 0) {
                memcpy(reading->symbols, in->trial.symbols, sizeof reading->symbols);
                reading->symbol_count = in->trial.symbol_count;
            }
            if (status == TM_READ_OK && judge(in, next, &in->trial.maze)) {
                continue;
            }
            if (in->reader.status == TM_READ_NO_MEMORY) {
                *reading = in->trial;
                return TM_READ_NO_MEMORY;
            }
            faulty = faulty || status == TM_READ_AMBIGUOUS ? faulty : next;
        }
        next->rank = SPENT;
    }
    tm_read_status status = reading->choice_count > 0 ? TM_READ_AMBIGUOUS : TM_READ_INVALID;
    return status == TM_READ_INVALID && faulty ? attempt(in, reading, &faulty->choice) : status;
}

tm_read_status tm_read(tm_reading *reading, const char *text, size_t length,
                       const tm_read_options *options) {
    *reading = (tm_reading){0};
    size_t rows = length < TM_MAX_ROWS ? length + 1 : TM_MAX_ROWS;
    search *in = malloc(sizeof *in + rows * sizeof *in->rows + 2 * (length + 1));
    if (!in) {
        tm_out_of_memory(&(tm_reader){.reading = reading});
        return TM_READ_NO_MEMORY;
    }
    in->count = 0;
    tm_reader *fresh = &in->fresh;
    *fresh = (tm_reader){.reading = reading, .sheet.rows = in->rows};
    fresh->store = (tm_symbol *)(in->rows + rows);
    memset(&fresh->roles, TM_NO_ROLE, sizeof fresh->roles);
    tm_alphabet_init(&fresh->alphabet);
    text = length > 0 ? text : "";
    fresh->text = tm_decode(&fresh->alphabet, (char *)fresh->store + length + 1, text, length);
    tm_choice given = {"", *options, .has_start = options->start, .has_target = options->target};
    given.start = options->start ? *options->start : given.start;
    given.target = options->target ? *options->target : given.target;
    bool is_text = tm_check_format(fresh, text, length);
    tm_read_status status = is_text ? attempt(in, reading, &given) : TM_READ_INVALID;
    if (status == TM_READ_AMBIGUOUS) {
        status = find_choices(in, reading, FEWEST_ATTEMPTS + BYTES_FOR_ATTEMPTS / (length + 1));
    }
    free(in);
    return status;
}

// A character may be a room, which is four cells with its walls and post.
size_t tm_read_max_cells(const char *text, size_t length) {
    const size_t most = (size_t)TM_MAX_SIDE * TM_MAX_SIDE;
    size_t cells = length < most ? 0 : most;
    size_t each = length && tm_holds((tm_span){text, text + length}, "_456789ABCDEFabcdef") ? 4 : 1;
    for (size_t i = 0, lines = 1, width = 1, longest = 1; i < length && cells < most; i++) {
        width = text[i] == '\n' || text[i] == '\r' ? 1 : width + 1;
        lines += i == 0 || text[i - 1] == '\n' || text[i - 1] == '\r';
        longest = width > longest ? width : longest;
        cells = lines * longest * each;
    }
    return cells < most ? cells : most;
}
