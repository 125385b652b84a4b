// One attempt to read a file, and its steps. A step that returns false has recorded why.
//
// 1. Parsing turns the text into a grid of symbols.
// 2. Each symbol gets a role, and the maze its ends.
// 3. A step in doubt offers answers, and fails. read.c tries each answer as an attempt of its own.
#ifndef CORE_READ_READER_H
#define CORE_READ_READER_H

#include "sheet.h"
#include <treasure_maze/solve.h>
#include <treasure_maze/world.h>

// The last two have rooms, and walls between them.
typedef enum { TM_CHARACTERS, TM_MATRIX, TM_MOVINGAI, TM_THIN_WALLS, TM_WALL_BITS } tm_format;

enum { TM_NO_ROLE = TM_ROLE_COUNT, TM_MAX_ANSWERS = 8, TM_FEW = 4 }; // a mark fills few cells
// A sheet may be taller than its maze: it has titles, and a drawing spends lines on walls.
enum { TM_MAX_ROWS = 3 * TM_MAX_SIDE };
#define TM_MARKS "SAPGEBFXTWHsapgebfx" // letters that are usual for ends and walls

typedef struct {
    uint8_t of[TM_SYMBOL_COUNT];
} tm_role_map;

// The start and the target, as far as they are given or marked.
enum { TM_START, TM_TARGET };
static const uint8_t tm_end_roles[] = {TM_ROLE_START, TM_ROLE_TARGET};
typedef struct {
    tm_cell at[2]; // for one that is not known, the gap in the border that would serve
    bool known[2];
    int missing;
    int32_t gap_count; // but for one that is the only known end
    tm_cell gaps[2];   // the first and the last
} tm_ends;

// What the text round the maze says, beside the definitions that are obeyed.
typedef struct {
    const char *current; // where the note in hand is
    const char *place;   // where it first seems to place an end, or NULL
    int32_t numbers[5];  // two places as written, and room to throw more away
    int number_count;
    bool target_first;
    bool doubtful; // the places may be of other things, or in another order
    int sides_stated;
    const char *stray;                    // the first line of numbers that is not the size
    const char *hint_at[TM_SYMBOL_COUNT]; // where it may define each symbol, or NULL
    tm_role_map hints;                    // TM_NO_ROLE where the words are not understood
} tm_notes;

typedef struct {
    tm_span text;
    tm_alphabet alphabet;
    tm_symbol *store; // for the rows' cells, and as long as the text
    const tm_choice *given;
    tm_read_options options; // those given
    tm_reading *reading;
    tm_read_status status;
    const char *located; // the place that tm_locate last found, its line, and the number of that
    const char *line;
    int32_t line_number;

    tm_span chosen;  // the lines that the options name, or all
    tm_span heading; // text that the parser used, though it is not rows
    tm_sheet sheet;
    bool may_be_two_grids; // as nothing, such as brackets or a size, says otherwise
    bool has_prose;        // between its rows
    tm_format format;

    tm_grid *grid;                  // the reading's. It holds symbols until the last step
    tm_box box;                     // all of the grid
    int32_t count[TM_SYMBOL_COUNT]; // of each symbol in the sheet, and then in the grid
    int32_t border[TM_SYMBOL_COUNT];
    tm_symbol used[TM_MAX_SYMBOLS + 2]; // the grid's symbols, commonest first, and then 0
    tm_cell trail_tip;
    tm_notes notes;
    tm_role_map stated; // by the caller, who overrules the file
    tm_role_map roles;

    tm_choice answers[TM_MAX_ANSWERS + 1]; // the last is written on and thrown away
    int answer_count;
} tm_reader;

static inline bool tm_is_kind(const tm_reader *reader, tm_symbol symbol, const char *kinds) {
    return tm_is_one_of(reader->alphabet.kinds[symbol], kinds);
}

static inline bool tm_has_role(const tm_reader *reader, tm_symbol symbol) {
    return reader->roles.of[symbol] != TM_NO_ROLE;
}

static inline bool tm_is_end(int role) {
    return role == TM_ROLE_START || role == TM_ROLE_TARGET;
}

static inline bool tm_can_cross(const tm_role_map *roles, tm_symbol symbol) {
    uint8_t role = roles->of[symbol];
    return symbol && role != TM_ROLE_WALL && role != TM_ROLE_PIT && role != TM_ROLE_CHEST;
}

// The symbol in a cell, or 0 outside the grid.
static inline tm_symbol tm_symbol_at(const tm_reader *reader, tm_cell cell) {
    return (tm_symbol)tm_grid_tile(reader->grid, cell);
}

#define TM_CHOOSE_LINES " Choose with lines=FIRST-LAST."
#define TM_PRINTF(at) __attribute__((format(printf, at, (at) + 1)))

// fault.c. Those that give a bool give false. `at` is the fault's place in the text, or NULL.
tm_cell tm_locate(tm_reader *reader, const char *at); // its line and column, or zeros
// The fault is a question if answers to it have been offered.
TM_PRINTF(3) bool tm_fail(tm_reader *reader, const char *at, const char *format, ...);
bool tm_out_of_memory(tm_reader *reader);
bool tm_unexpected(tm_reader *reader, tm_span text, const char *complaint); // quotes the text
// Adds an answer to the coming question: what was given, for the caller to amend.
TM_PRINTF(2) tm_choice *tm_offer(tm_reader *reader, const char *label, ...);
void tm_offer_lines(tm_reader *reader, int32_t first, int32_t last);
// Adds to a list, whole or not at all, so that it stays UTF-8.
void tm_append(char *list, size_t size, const char *separator, const char *more);

// Step 1.
bool tm_check_format(tm_reader *reader, const char *bytes, size_t length);
bool tm_parse(tm_reader *reader);
bool tm_add_row(tm_reader *reader, tm_span source, bool quoted);
bool tm_find_lines(tm_reader *reader);
bool tm_find_array(tm_reader *reader); // leaves the sheet empty if there is none
void tm_sort_lines(tm_reader *reader);
void tm_find_body(tm_reader *reader);
bool tm_drop_labels(tm_reader *reader);
bool tm_check_one_grid(tm_reader *reader, bool blanks_are_floor);
bool tm_square_up(tm_reader *reader);
bool tm_square_up_table(tm_reader *reader);
bool tm_close_up_cells(tm_reader *reader, bool floor_is_marked);
bool tm_make_rooms(tm_reader *reader, int32_t rows, int32_t cols, tm_symbol post); // no walls
bool tm_is_thin(const tm_reader *reader);
bool tm_parse_thin_walls(tm_reader *reader);
// These two leave the grid without cells if the file is not of their kind.
bool tm_parse_room_list(tm_reader *reader);
bool tm_parse_wall_bits(tm_reader *reader);

// Step 2.
bool tm_read_legend(tm_reader *reader);
void tm_offer_roles(tm_reader *reader, tm_role_map roles);
tm_role_map tm_recast(tm_role_map roles, uint8_t from, uint8_t to);
bool tm_read_definitions(tm_reader *reader, const char *note, int *end);
bool tm_read_notes(tm_reader *reader);
void tm_give_usual_roles(tm_reader *reader);
bool tm_choose_wall(tm_reader *reader);
bool tm_assign_roles(tm_reader *reader);
bool tm_make_maze(tm_reader *reader);

// shape.c: what the grid itself shows.
bool tm_survey(tm_reader *reader);
int32_t tm_count_of(const tm_reader *reader, const char *kinds);
bool tm_is_numeric(const tm_reader *reader); // most of what is not blank is numbers
tm_symbol tm_symbol_with(const tm_reader *reader, const tm_role_map *roles, int role); // or 0
int32_t tm_count_role(const tm_reader *reader, int role);
int tm_border_share(const tm_reader *reader, tm_symbol symbol); // in percent
bool tm_is_frame(const tm_reader *reader, tm_symbol symbol);
// The next cell after `*cell`, in reading order, whose symbol has the role. Begin at [0, -1].
bool tm_next_cell(const tm_reader *reader, const tm_role_map *roles, int role, tm_cell *cell);
tm_ends tm_find_ends(const tm_reader *reader, const tm_role_map *roles);
// The moves from the start to the nearest goal, which becomes the target; 0 if there is no route.
int32_t tm_find_route(tm_reader *reader, const tm_role_map *roles, tm_cell ends[2]);

#endif
