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

// Drops a MovingAI header, and gives where its height is stated, or NULL if there is none.
static const char *take_movingai_header(tm_reader *reader, tm_cell *size) {
    tm_sheet *sheet = &reader->sheet;
    const char *at = NULL;
    *size = (tm_cell){-1, -1};
    for (int32_t end = 0; end < sheet->count; end++) {
        const tm_row *row = &sheet->rows[end];
        at = is_setting(row, "height", &size->row) ? row->source.at : at;
        is_setting(row, "width", &size->col);
        if (at && size->col >= 0 && tm_is_word(tm_stripped(row->source, " \t"), "map")) {
            const char *end_of_header = row->source.end;
            for (int32_t i = 0; i < sheet->count; i++) {
                bool is_terrain = tm_is_made_of(sheet->rows[i].source, ".GS@OTW \t");
                bool footnote = i > end + size->row && !is_terrain;
                sheet->rows[i].kind = i <= end || footnote ? TM_DROPPED : TM_CELLS;
            }
            tm_sheet_sweep(sheet);
            reader->format = TM_MOVINGAI;
            reader->heading = (tm_span){reader->text.at, end_of_header};
            return at;
        }
    }
    return NULL;
}

static bool copy_cells(tm_reader *reader) {
    const tm_sheet *sheet = &reader->sheet;
    if (!tm_make_grid(reader, sheet->count, sheet->cols)) {
        return false;
    }
    for (int32_t i = 0; i < sheet->count; i++) {
        memcpy(tm_grid_row(reader->grid, i), sheet->rows[i].cells, (size_t)sheet->rows[i].count);
    }
    return true;
}

static bool parse_sheet(tm_reader *reader) {
    return tm_square_up(reader) &&
           (reader->format == TM_THIN_WALLS ? tm_parse_thin_walls(reader) : copy_cells(reader));
}

static bool parse_lines(tm_reader *reader) {
    tm_cell size;
    const char *header = take_movingai_header(reader, &size);
    if (!header) {
        return tm_find_body(reader) && tm_drop_labels(reader) && parse_sheet(reader);
    }
    const tm_grid *grid = reader->grid;
    return parse_sheet(reader) &&
           (tm_cell_equal(size, (tm_cell){grid->rows, grid->cols}) ||
            tm_fail(reader, header,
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
