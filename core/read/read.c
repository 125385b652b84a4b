#include "reader.h"

static const char *const format_names[] = {
    [TM_MATRIX] = "matrix",
    [TM_CHARACTERS] = "characters",
    [TM_MOVINGAI] = "movingai",
    [TM_THIN_WALLS] = "thin_walls",
};

static bool check_text(tm_reader *reader) {
    tm_take(&reader->text, "\xEF\xBB\xBF"); // a byte-order mark
    if (tm_holds(reader->text, '\0')) {
        return tm_invalid(
            reader, NULL,
            "The file has NUL bytes, so it is UTF-16 or is not text. Save it as plain "
            "text or CSV in UTF-8.");
    }
    tm_span content = reader->text;
    tm_skip(&content, " " TM_LINE_BREAKS);
    tm_trim(&content, " " TM_LINE_BREAKS);
    reader->many_lines = tm_holds_any(content, TM_LINE_BREAKS); // a line of tabs may be a row
    tm_skip(&content, " \t" TM_LINE_BREAKS);
    return content.at < content.end || reader->options->rows_only ||
           tm_invalid(reader, NULL,
                      "The file is empty. Send a maze as the body, as with "
                      "curl --data-binary @maze.txt.");
}

static bool read_sheet(tm_reader *reader) {
    if (reader->options->rows_only) {
        return tm_read_bare_rows(reader);
    }
    return tm_read_array(reader) && (reader->sheet.count > 0 || tm_read_lines(reader));
}

static void discard_cells(tm_grid *grid) {
    tm_grid size = {grid->rows, grid->cols, NULL};
    tm_grid_free(grid);
    *grid = size;
}

tm_read_status tm_read(tm_reading *reading, const char *text, size_t length,
                       const tm_read_options *options) {
    *reading = (tm_reading){0};
    text = length > 0 ? text : "";
    tm_reader reader = {.text = {text, text + length},
                        .options = options,
                        .reading = reading,
                        .sheet = {.stride = 1}};
    bool understood = check_text(&reader) && read_sheet(&reader) && tm_square_up(&reader) &&
                      tm_assign_roles(&reader) && tm_check_one_grid(&reader) &&
                      tm_paint_grid(&reader) && tm_check_stated_size(&reader) &&
                      tm_place_ends(&reader);
    reading->format = format_names[reader.format];
    tm_sheet_clear(&reader.sheet);
    if (!understood) {
        discard_cells(&reading->maze.grid);
    }
    return reader.status;
}
