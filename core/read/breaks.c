// Tells two grids, one below the other, from one grid with blank lines in it.
#include "reader.h"

// Of the lines that the body is left with.
typedef struct {
    int32_t first; // row of cells
    int32_t last;
    int32_t height;
    int32_t spacing; // the least step in lines from one to the next
    bool has_prose;
} extent;

static extent measure(const tm_sheet *sheet) {
    extent all = {.spacing = INT32_MAX};
    for (int32_t i = 0; i < sheet->count; i++) {
        all.has_prose |= sheet->rows[i].kind == TM_PROSE;
        if (tm_is_row(&sheet->rows[i])) {
            int32_t step = sheet->rows[i].line - sheet->rows[all.last].line;
            all.spacing = all.height > 0 ? tm_min(step, all.spacing) : all.spacing;
            all.first = all.height++ == 0 ? i : all.first;
            all.last = i;
        }
    }
    return all;
}

// The last row of a block, whose rows follow one another as closely as any do. A line of `width`
// blanks may be one of them.
static int32_t end_of_block(const tm_sheet *sheet, int32_t last, int32_t spacing, int32_t width) {
    const tm_row *rows = sheet->rows;
    for (int32_t i = last + 1;
         i < sheet->count && rows[i].kind != TM_PROSE && rows[i].line - rows[last].line <= spacing;
         i++) {
        last =
            rows[i].kind == TM_CELLS && (rows[i].filled > 0 || rows[i].count >= width) ? i : last;
    }
    return last;
}

// Blocks are one maze if one of them has the only start, and another the goal.
static bool share_the_ends(const tm_reader *reader, const tm_census *all, int32_t first,
                           int32_t last) {
    const tm_alphabet *alphabet = &reader->alphabet;
    tm_census block = tm_sheet_census(&reader->sheet, first, last + 1);
    return tm_count_kinds(alphabet, all, "2" TM_START_LETTERS) == 1 &&
           tm_count_kinds(alphabet, &block, "2" TM_START_LETTERS) !=
               tm_count_kinds(alphabet, &block, "3GEB");
}

bool tm_check_one_grid(tm_reader *reader, const tm_census *census, const tm_row *model) {
    const tm_sheet *sheet = &reader->sheet;
    extent all = measure(sheet);
    int32_t width = tm_row_reach(model);
    int32_t first_end = end_of_block(sheet, all.first, all.spacing, width);
    int32_t stated = 0;
    tm_span above = sheet->rows[tm_max(all.first - 1, 0)].source;
    if (first_end >= all.last ||
        (!all.has_prose && tm_take_number(&above, &stated) && stated == all.height)) {
        return true;
    }
    const char *second = NULL;
    for (int32_t i = all.first; i <= all.last; i++) {
        if (tm_is_row(&sheet->rows[i])) {
            int32_t last = end_of_block(sheet, i, all.spacing, width);
            second = i > first_end && !second ? sheet->rows[i].source.at : second;
            if (last > i && reader->answer_count < TM_MAX_CHOICES - 1) {
                tm_offer_rows(reader, i, last);
            }
            i = last;
        }
    }
    bool one = !all.has_prose &&
               (reader->answer_count < 2 || share_the_ends(reader, census, all.first, first_end));
    reader->answer_count = one ? 0 : reader->answer_count;
    if (!all.has_prose && model->split == TM_BY_CHARACTER && census->of[TM_BLANK] > 0 &&
        tm_count_kinds(&reader->alphabet, census, ".F-" TM_DIGITS) == 0) {
        tm_offer(reader, "empty lines are rows of floor")->options.verbatim = true;
    } else if (one) {
        return true;
    }
    tm_offer_rows(reader, all.first, all.last);
    return tm_fail(reader, second,
                   one ? "The empty line above this one could be a row of floor. Add verbatim=true "
                         "if it is, or remove it."
                       : "A second grid seems to begin here. Choose with lines=FIRST-LAST.");
}
