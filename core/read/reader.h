// One attempt to read a file, and its steps. A step that returns false has recorded why.
//
// 1. Parsing turns the text into a grid of symbols.
// 2. Each symbol gets a role, and the maze its ends.
// 3. A step in doubt offers answers and asks. read.c tries each answer as an attempt of its own.
#ifndef CORE_READ_READER_H
#define CORE_READ_READER_H

#include "sheet.h"

typedef enum { TM_CHARACTERS, TM_MATRIX, TM_MOVINGAI, TM_THIN_WALLS, TM_WALL_BITS } tm_format;

// Beside the roles of tm_role: none yet, and a route drawn from the unmarked start.
enum { TM_NO_ROLE = TM_ROLE_COUNT, TM_ROLE_TRAIL };
enum { TM_MAX_ANSWERS = 8, TM_FEW = 4 }; // a mark fills few cells
// A sheet may be taller than its maze: it has titles, and a drawing spends lines on walls.
enum { TM_MAX_ROWS = 3 * TM_MAX_SIDE };
#define TM_START_LETTERS "SAP"

typedef struct {
    uint8_t of[TM_SYMBOL_COUNT];
} tm_role_map;

// The start and the target, as far as they are given or marked.
enum { TM_START, TM_TARGET };
typedef struct {
    tm_cell at[2]; // for one that is not known, the gap in the border that would serve
    bool known[2];
    int missing;
    int32_t gap_count; // but for one that is the only known end
    tm_cell gaps[2];   // the first and the last
} tm_ends;

// What the text round the maze says.
typedef struct {
    const char *place;   // where it first seems to place an end, or NULL
    int32_t pairs[2][2]; // the first pairs of numbers, as written
    int pair_count;
    bool target_first;
    // Where it may define each symbol, in a way too loose to be obeyed, or NULL.
    const char *hint_at[TM_SYMBOL_COUNT];
    tm_role_map hints; // TM_NO_ROLE where the words are not understood
} tm_notes;

typedef struct {
    tm_span text;
    tm_span chosen; // the lines that the options name, or all
    const tm_choice *given;
    tm_reading *reading;
    tm_read_status status;
    const char *counted_to; // tm_line_at has counted `counted_lines` line breaks before here
    int32_t counted_lines;

    tm_alphabet alphabet;
    tm_sheet sheet;
    tm_symbol *store; // a row's cells lie where its text does, since each takes a byte or more
    tm_span heading;  // lines that the parser used, though they are not rows
    tm_format format;
    tm_grid *grid;    // the reading's. It holds symbols until the last step
    tm_census census; // of the grid
    tm_census border;
    tm_symbol used[TM_MAX_SYMBOLS + 1]; // the grid's symbols, commonest first, and then 0
    tm_notes notes;
    tm_role_map roles;

    tm_choice answers[TM_MAX_ANSWERS + 1]; // the last is written on and thrown away
    int answer_count;
} tm_reader;

static inline bool tm_has_rooms(const tm_reader *reader) {
    return reader->format == TM_THIN_WALLS || reader->format == TM_WALL_BITS;
}

static inline bool tm_is_kind(const tm_reader *reader, tm_symbol symbol, const char *kinds) {
    return tm_is_one_of(reader->alphabet.kinds[symbol], kinds);
}

static inline int32_t tm_count_of(const tm_reader *reader, const char *kinds) {
    return tm_count_kinds(&reader->alphabet, &reader->census, kinds);
}

#define TM_PRINTF(at) __attribute__((format(printf, at, (at) + 1)))

// fault.c. Those that give a bool give false. `at` is the fault's place in the text, or NULL.
int32_t tm_line_at(tm_reader *reader, const char *at);
int32_t tm_column_at(const tm_reader *reader, const char *at);
// The fault is a question if answers to it have been offered.
TM_PRINTF(3) bool tm_fail(tm_reader *reader, const char *at, const char *format, ...);
bool tm_out_of_memory(tm_reader *reader);
bool tm_too_big(tm_reader *reader, const char *at, const char *sides);
// Quotes `text`, and follows it with the complaint.
bool tm_unexpected(tm_reader *reader, tm_span text, const char *complaint);
// Adds an answer to the coming question: what was given, for the caller to amend.
TM_PRINTF(2) tm_choice *tm_offer(tm_reader *reader, const char *label, ...);
void tm_offer_lines(tm_reader *reader, const char *first, const char *last);
void tm_offer_rows(tm_reader *reader, int32_t first, int32_t last);
// Adds to a list, whole or not at all, so that it stays UTF-8.
void tm_append(char *list, size_t size, const char *separator, const char *more);

// Step 1.
bool tm_parse(tm_reader *reader);
bool tm_make_grid(tm_reader *reader, int32_t rows, int32_t cols);
bool tm_check_format(tm_reader *reader);
bool tm_add_row(tm_reader *reader, tm_span source, tm_split split, bool quoted);
bool tm_split_again(tm_reader *reader, tm_row *row, tm_split split);
bool tm_add_string_row(tm_reader *reader, tm_span string);
bool tm_split_array(tm_reader *reader); // leaves the sheet empty if there is no array
bool tm_split_lines(tm_reader *reader);
bool tm_find_body(tm_reader *reader);
bool tm_check_one_grid(tm_reader *reader, const tm_census *census, const tm_row *model);
bool tm_drop_labels(tm_reader *reader);
bool tm_square_up(tm_reader *reader);
bool tm_square_up_table(tm_reader *reader);
bool tm_is_thin(const tm_reader *reader);
bool tm_parse_thin_walls(tm_reader *reader);
// These two leave the grid without cells if the file is not of their kind.
bool tm_parse_room_list(tm_reader *reader);
bool tm_parse_wall_bits(tm_reader *reader);
// Makes the grid for so many rooms, with posts and no walls.
bool tm_make_rooms(tm_reader *reader, tm_cell rooms, tm_symbol post);

// Step 2.
bool tm_read_legend(tm_reader *reader);
void tm_offer_roles(tm_reader *reader, const tm_role_map *roles);
bool tm_read_notes(tm_reader *reader);
bool tm_follow_convention(tm_reader *reader); // false if none fits, which is no fault
bool tm_assign_roles(tm_reader *reader);
bool tm_choose_wall(tm_reader *reader);
bool tm_place_ends(tm_reader *reader);

// shape.c: what the grid itself shows.
bool tm_take_census(tm_reader *reader);
// The commonest symbol with the role, or 0.
tm_symbol tm_symbol_with(const tm_reader *reader, int role);
int32_t tm_count_role(const tm_reader *reader, int role);
// The share of the border that the symbol takes, in percent.
int tm_border_share(const tm_reader *reader, tm_symbol symbol);
bool tm_is_frame(const tm_reader *reader, tm_symbol symbol);
// The next cell after `*cell`, in reading order, whose symbol has the role. Begin at [0, -1].
bool tm_next_cell(const tm_reader *reader, const tm_role_map *roles, int role, tm_cell *cell);
bool tm_is_passable(const tm_reader *reader, const tm_role_map *roles, tm_cell cell);
tm_ends tm_find_ends(const tm_reader *reader, const tm_role_map *roles);
// The moves to each cell, for the caller to free. NULL if `from` is blocked, or memory ran out.
int32_t *tm_distances_with(tm_reader *reader, const tm_role_map *roles, tm_cell from);
// In moves, or 0 if there is no route.
int32_t tm_route_length(tm_reader *reader, const tm_role_map *roles, const tm_cell ends[2]);

#endif
