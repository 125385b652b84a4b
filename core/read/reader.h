// The state of one reading, and the stages that it goes through.
//
// A file is first cut into a sheet: rows of symbols that remember where they came from. The sheet
// is squared up, a convention gives each symbol a role, and the roles become a grid with two ends.
// A stage that returns false has recorded why.
#ifndef CORE_READ_READER_H
#define CORE_READ_READER_H

#include "sheet.h"

#include <treasure_maze/read.h>

typedef enum { TM_MATRIX, TM_CHARACTERS, TM_MOVINGAI, TM_THIN_WALLS } tm_format;

// Until the ends are placed, the grid's cells hold these.
enum { TM_ROLE_WALL = TM_WALL, TM_ROLE_FLOOR = TM_OPEN, TM_ROLE_START, TM_ROLE_GOAL, TM_NO_ROLE };

// A size that the file claims for itself.
typedef struct {
    const char *at; // NULL if it claims none
    int32_t sides[2];
    int count;
} tm_stated_size;

typedef struct {
    tm_span text;
    bool many_lines; // not counting blank ones at either end
    const tm_read_options *options;
    tm_reading *reading;
    tm_read_status status;

    tm_sheet sheet;
    bool in_array;
    tm_stated_size stated;
    tm_format format;
    tm_census census; // of the sheet, once it is square
    uint8_t roles[TM_SYMBOL_COUNT];
    bool wall_assumed; // nothing says which digit is the wall, so the matrix has to bear it out
} tm_reader;

// fault.c. These return false. `at` is the fault's place in the text, or NULL.
__attribute__((format(printf, 3, 4))) bool tm_invalid(tm_reader *reader, const char *at,
                                                      const char *format, ...);
bool tm_ambiguous(tm_reader *reader, const char *at, const char *message);
bool tm_ambiguous_wall(tm_reader *reader, const char *evidence);
bool tm_out_of_memory(tm_reader *reader);
bool tm_too_big(tm_reader *reader, const char *at, const char *sides);
// Quotes `text`, and follows it with the complaint.
bool tm_unexpected(tm_reader *reader, tm_span text, const char *complaint);

// rows.c
bool tm_add_row(tm_reader *reader, tm_span source, tm_split split);
bool tm_add_quoted_row(tm_reader *reader, tm_span source, tm_split split);
bool tm_add_string_row(tm_reader *reader, tm_span string);

// array.c. Leaves the sheet empty if the text holds no array of rows.
bool tm_read_array(tm_reader *reader);

// lines.c
bool tm_read_lines(tm_reader *reader);
bool tm_read_bare_rows(tm_reader *reader);

// prose.c
bool tm_drop_prose(tm_reader *reader);

// notes.c
// Where a note such as `start: 1,1` begins, or NULL.
const char *tm_find_end_note(tm_span text);
bool tm_check_no_end_note(tm_reader *reader);

// headings.c
bool tm_take_movingai_header(tm_reader *reader);
bool tm_take_headings(tm_reader *reader);
bool tm_check_stated_size(tm_reader *reader);

// narrow.c
bool tm_narrow(tm_reader *reader);

// table.c
// If every line is fields of one cell each, gives the rows all their fields and sets `separator`.
bool tm_split_as_table(tm_reader *reader);
bool tm_trim_table(tm_reader *reader);

// shape.c
bool tm_square_up(tm_reader *reader);

// conventions.c
tm_format tm_format_of(const tm_census *census);
bool tm_could_be_one_maze(const tm_census *census);
bool tm_assign_roles(tm_reader *reader);
// A symbol in the file that has the role, or 0.
tm_symbol tm_symbol_with(const tm_reader *reader, uint8_t role);

// breaks.c
bool tm_check_one_grid(tm_reader *reader);

// paint.c
bool tm_paint_grid(tm_reader *reader);

// ends.c
bool tm_place_ends(tm_reader *reader);

#endif
