// Tells two grids, one below the other, from one grid with blank lines in it.
#include "reader.h"

bool tm_check_one_grid(tm_reader *reader, bool blanks_are_floor) {
    const tm_row *rows = reader->sheet.rows;
    int32_t count = reader->sheet.count;
    int32_t spacing = INT32_MAX; // the least step in lines from one row to the next
    for (int32_t i = 1; i < count; i++) {
        spacing = tm_min(rows[i].line - rows[i - 1].line, spacing);
    }
    int32_t second = count; // the first row after a break
    for (int32_t i = 1, first = 0; reader->may_be_two_grids && i <= count; i++) {
        if (i == count || rows[i].line - rows[i - 1].line > spacing) {
            if (i - first > 1 && i - first < count && reader->answer_count < TM_MAX_CHOICES - 1) {
                tm_offer_lines(reader, rows[first].line, rows[i - 1].line);
            }
            second = tm_min(i, second);
            first = i;
        }
    }
    // Two mazes would have two starts, or none.
    bool one = !reader->has_prose && (reader->answer_count < 2 || tm_count_of(reader, "2SAP") == 1);
    reader->answer_count = one ? 0 : reader->answer_count;
    if (second < count && blanks_are_floor) {
        tm_offer(reader, "empty lines are rows of floor")->options.verbatim = true;
    } else if (one || !reader->may_be_two_grids) {
        return true;
    }
    tm_offer_lines(reader, rows->line, rows[count - 1].line);
    return tm_fail(reader, rows[tm_min(second, count - 1)].source.at,
                   one ? "The empty line above could be a row of floor. Add verbatim=true if it is."
                       : "A second grid seems to begin here." TM_CHOOSE_LINES);
}
