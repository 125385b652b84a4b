// Reads a maze from text in the forms that people keep them: number matrices, character grids,
// MovingAI maps, thin-wall drawings and wall bits. Where a file can be read in more than one likely
// way, it gives those ways to choose from.
#ifndef TREASURE_MAZE_READ_H
#define TREASURE_MAZE_READ_H

#include <treasure_maze/grid.h>

enum {
    TM_MAX_SYMBOLS = 32, // different ones in a maze
    TM_SYMBOL_SIZE = 9,  // bytes for one as a string
    TM_LEGEND_SIZE = 128,
    TM_MAX_CHOICES = 6,
    TM_MAX_IGNORED = 100,
};

// What a symbol stands for. The roles from TM_ROLE_WALL to TM_ROLE_CHEST have their tiles' codes.
typedef enum {
    TM_ROLE_WALL,
    TM_ROLE_OPEN,
    TM_ROLE_TARGET,
    TM_ROLE_MUD,
    TM_ROLE_PIT,
    TM_ROLE_COIN,
    TM_ROLE_KEY,
    TM_ROLE_DOOR,
    TM_ROLE_CHEST,
    TM_ROLE_START,
    TM_ROLE_COUNT,
} tm_role;

// "wall", "open" and so on.
extern const char *const tm_role_names[TM_ROLE_COUNT];

// Which digit is the wall in a number matrix.
typedef enum {
    TM_WALL_UNSTATED,  // as the matrix shows; if it does not, the reading is ambiguous
    TM_WALL_USUALLY_0, // 0, unless 2 and 3 mark the ends
    TM_WALL_IS_0,
    TM_WALL_IS_1,
} tm_wall_digit;

typedef struct {
    tm_wall_digit wall;
    const tm_cell *start; // unless NULL, these overrule the file's markers
    const tm_cell *target;
    bool rows_only;     // each line is a row: there is no title, and spaces at the ends are cells
    bool verbatim;      // each character or field is a cell, and each line within the maze a row
    int32_t first_line; // unless 0, the maze is on these lines, counted from 1
    int32_t last_line;
    // For each role, its symbols with commas between. "space" and "comma" stand for those two.
    char legend[TM_ROLE_COUNT][TM_LEGEND_SIZE];
} tm_read_options;

// Sets the lines from text such as "3-12". False if it is not such a range.
static inline bool tm_set_lines(tm_read_options *options, const char *range) {
    char *rest = NULL;
    long first = *range >= '1' && *range <= '9' ? strtol(range, &rest, 10) : 0;
    long last = rest && *rest == '-' ? strtol(rest + 1, &rest, 10) : 0;
    options->first_line = (int32_t)first;
    options->last_line = (int32_t)last;
    return rest && !*rest && last >= first && last <= INT32_MAX;
}

// One way to read an ambiguous file. Reading it again with tm_choice_options succeeds.
typedef struct {
    char label[256];
    tm_read_options options; // without the ends, which would point into this struct
    bool has_start;
    bool has_target;
    tm_cell start;
    tm_cell target;
} tm_choice;

static inline tm_read_options tm_choice_options(const tm_choice *choice) {
    tm_read_options options = choice->options;
    options.start = choice->has_start ? &choice->start : NULL;
    options.target = choice->has_target ? &choice->target : NULL;
    return options;
}

typedef struct {
    char text[TM_SYMBOL_SIZE]; // as a legend names it
    tm_role role;              // TM_ROLE_COUNT if it has none yet
    int32_t count;
    int32_t line; // its first place, or 0 if it stands for something that the file only implies
    int32_t column;
} tm_symbol_use;

typedef enum {
    TM_READ_OK,
    TM_READ_INVALID,
    TM_READ_AMBIGUOUS,
    TM_READ_BAD_ENDS, // the grid is sound; `ends` says what is wrong with the start or target
    TM_READ_NO_MEMORY,
} tm_read_status;

typedef struct {
    // On success, and with TM_READ_BAD_ENDS, when the maze has its size and ends but no cells.
    tm_maze maze;
    const char *format; // "matrix", "characters", "movingai", "thin_walls" or "wall_bits"
    char wall[24];      // the symbols that were taken for walls, in UTF-8
    int32_t ignored[TM_MAX_IGNORED]; // the first lines with text on them that were not used
    int ignored_count;

    // On success, and with TM_READ_AMBIGUOUS. The commonest comes first.
    tm_symbol_use symbols[TM_MAX_SYMBOLS];
    int symbol_count;

    // On failure.
    tm_ends_fault ends;
    int32_t line;      // from 1, or 0 if the fault has no one place
    int32_t column;    // in characters from 1, or 0
    char message[256]; // the cause and the fix, always valid UTF-8, without the line and column
    tm_choice choices[TM_MAX_CHOICES]; // with TM_READ_AMBIGUOUS, at least one; the likeliest first
    int choice_count;
} tm_reading;

// On success the caller frees `reading->maze.grid`.
tm_read_status tm_read(tm_reading *reading, const char *text, size_t length,
                       const tm_read_options *options);

// Draws a room's four sides, as # or ., in a grid where it is cell [2 * row + 1, 2 * col + 1].
// `bits` gives the bit of `walls` for each side. False if a neighbour drew a side otherwise.
bool tm_draw_room(tm_grid *drawing, tm_cell room, int walls, const int bits[TM_ACTION_COUNT]);

// A bound on the cells that the text can give, for budgeting before it is read. It can be far more
// than `length`, since short rows are filled out.
size_t tm_read_max_cells(const char *text, size_t length);

#endif
