// Turns the text into a grid of symbols, with whichever parser fits it.
#include "reader.h"

bool tm_make_grid(tm_reader *reader, int32_t rows, int32_t cols) {
    const char *at = reader->sheet.count > 0 ? reader->sheet.rows[0].source.at : NULL;
    if (rows > TM_MAX_SIDE || cols > TM_MAX_SIDE) {
        return tm_too_big(reader, at, rows > TM_MAX_SIDE ? "rows" : "columns");
    }
    if (cols < TM_MIN_SIDE) {
        return tm_fail(reader, at, "A maze needs at least 2 columns.");
    }
    if (!tm_grid_init(reader->grid, rows, cols)) {
        return tm_out_of_memory(reader);
    }
    memset(reader->grid->cells, TM_BLANK, tm_grid_size(reader->grid));
    return true;
}

static bool choose_lines(tm_reader *reader) {
    const tm_read_options *options = &reader->given->options;
    tm_span rest = reader->text;
    reader->chosen = rest;
    for (int32_t line = 1; line <= options->last_line && rest.at < rest.end; line++) {
        tm_take_line(&rest);
        reader->chosen.at = line < options->first_line ? rest.at : reader->chosen.at;
        reader->chosen.end = rest.at;
    }
    return options->first_line == 0 || reader->chosen.at < reader->chosen.end ||
           tm_fail(reader, NULL, "The file has no line %d.", options->first_line);
}

static bool is_setting(const tm_row *row, const char *name, int32_t *value) {
    tm_span line = tm_stripped(row->source, " \t");
    return tm_take(&line, name) && tm_skip(&line, " \t") && tm_take_number(&line, value) &&
           line.at == line.end;
}

// The row after a MovingAI header, or 0 if there is none. Gives where its height is stated.
static int32_t find_movingai_map(const tm_sheet *sheet, tm_cell *size, const char **height) {
    for (int32_t i = 0; i < sheet->count; i++) {
        const tm_row *row = &sheet->rows[i];
        *height = is_setting(row, "height", &size->row) ? row->source.at : *height;
        is_setting(row, "width", &size->col);
        if (*height && size->col >= 0 && tm_is_word(tm_stripped(row->source, " \t"), "map")) {
            return i + 1;
        }
    }
    return 0;
}

static bool parse_sheet(tm_reader *reader) {
    const tm_sheet *sheet = &reader->sheet;
    if (!tm_square_up(reader)) {
        return false;
    }
    if (reader->format == TM_THIN_WALLS) {
        return tm_parse_thin_walls(reader);
    }
    bool made = tm_make_grid(reader, sheet->count, sheet->cols);
    for (int32_t i = 0; made && i < sheet->count; i++) {
        memcpy(tm_grid_row(reader->grid, i), sheet->rows[i].cells, (size_t)sheet->rows[i].count);
    }
    return made;
}

static bool parse_lines(tm_reader *reader) {
    tm_sheet *sheet = &reader->sheet;
    tm_cell size = {-1, -1};
    const char *height = NULL;
    int32_t top = find_movingai_map(sheet, &size, &height);
    if (top == 0) {
        return tm_find_body(reader) && tm_drop_labels(reader) && parse_sheet(reader);
    }
    reader->format = TM_MOVINGAI;
    reader->heading = (tm_span){reader->text.at, sheet->rows[top - 1].source.end};
    tm_sheet_keep(sheet, top, sheet->count - top);
    for (int32_t i = size.row; i < sheet->count; i++) { // footnotes
        sheet->rows[i].kind =
            tm_is_made_of(sheet->rows[i].source, ".GS@OTW \t") ? TM_CELLS : TM_DROPPED;
    }
    tm_sheet_sweep(sheet);
    const tm_grid *grid = reader->grid;
    return parse_sheet(reader) &&
           (tm_cell_equal(size, (tm_cell){grid->rows, grid->cols}) ||
            tm_fail(reader, height,
                    "The header gives height %d and width %d, but the map has %d rows of %d "
                    "cells.",
                    size.row, size.col, grid->rows, grid->cols));
}

bool tm_parse(tm_reader *reader) {
    bool rows_only = reader->given->options.rows_only;
    if (!tm_check_format(reader) || !choose_lines(reader) || !tm_parse_room_list(reader)) {
        return false;
    }
    if (reader->grid->cells) {
        return true;
    }
    if (!rows_only && !tm_split_array(reader)) {
        return false;
    }
    bool in_array = reader->sheet.count > 0;
    if ((!in_array && !tm_split_lines(reader)) || !tm_parse_wall_bits(reader)) {
        return false;
    }
    return reader->grid->cells ||
           (in_array || rows_only || reader->sheet.count == 0 ? parse_sheet(reader)
                                                              : parse_lines(reader));
}
