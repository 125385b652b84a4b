// Turns the text into a grid of symbols, with whichever parser fits it.
#include "reader.h"

#define TOO_MANY "The maze has more than %d %s, which is the most allowed."

bool tm_add_row(tm_reader *reader, tm_span source, bool quoted) {
    if (reader->sheet.count == TM_MAX_ROWS) {
        return tm_fail(reader, source.at, TOO_MANY, TM_MAX_SIDE, "rows");
    }
    // A list of a file's lines, or the source of a long string, spells out its line ends.
    while (source.end > source.at + 1 && source.end[-2] == '\\' && strchr("nr", source.end[-1])) {
        source.end -= 2;
    }
    tm_row *row = &reader->sheet.rows[reader->sheet.count++];
    *row = (tm_row){source, reader->store + (source.at - reader->text.at), .quoted = quoted};
    row->line = tm_locate(reader, source.at).row;
    return true;
}

static bool make_grid(tm_reader *reader, int32_t rows, int32_t cols) {
    const char *at = reader->sheet.count > 0 ? reader->sheet.rows[0].source.at : NULL;
    if (rows > TM_MAX_SIDE || cols > TM_MAX_SIDE) {
        return tm_fail(reader, at, TOO_MANY, TM_MAX_SIDE, rows > TM_MAX_SIDE ? "rows" : "columns");
    }
    if (cols < TM_MIN_SIDE) {
        return tm_fail(reader, at, "A maze needs at least 2 columns.");
    }
    tm_grid_free(reader->grid);
    if (!tm_grid_init(reader->grid, rows, cols)) {
        return tm_out_of_memory(reader);
    }
    memset(reader->grid->cells, TM_BLANK, tm_grid_size(reader->grid));
    return true;
}

bool tm_make_rooms(tm_reader *reader, int32_t rows, int32_t cols, tm_symbol post) {
    bool made = make_grid(reader, 2 * rows + 1, 2 * cols + 1);
    for (int32_t i = 0; made && i < (rows + 1) * (cols + 1); i++) {
        tm_grid_row(reader->grid, i / (cols + 1) * 2)[i % (cols + 1) * 2] = post;
    }
    reader->roles.of[post] = TM_ROLE_WALL;
    return made;
}

static bool choose_lines(tm_reader *reader) {
    const tm_read_options *options = &reader->options;
    reader->chosen = reader->text;
    const char *at = reader->text.at;
    for (int32_t line = 1; line <= options->last_line && at < reader->text.end; line++) {
        reader->chosen.end = at + strlen(at);
        at = reader->chosen.end + 1;
        reader->chosen.at = line < options->first_line ? at : reader->chosen.at;
    }
    return options->first_line == 0 || reader->chosen.at <= reader->chosen.end ||
           tm_fail(reader, NULL, "The file has no line %d.", options->first_line);
}

// Drops a MovingAI header, and gives the size that it states. Zeros if there is none.
static tm_cell take_movingai_header(tm_reader *reader) {
    tm_sheet *sheet = &reader->sheet;
    tm_cell size = {0, 0};
    for (tm_row *row = sheet->rows; row < tm_sheet_end(sheet) && !reader->heading.at; row++) {
        const char *at = row->source.at;
        tm_take_numbers(&at, " \t", &size.row, tm_take(&at, "_height "));
        tm_take_numbers(&at, " \t", &size.col, tm_take(&at, "_width "));
        if (size.row > 0 && size.col > 0 && tm_take(&at, "_map_") && !*at) {
            reader->format = TM_MOVINGAI;
            reader->heading = (tm_span){reader->text.at, at};
            *sheet = (tm_sheet){.rows = row + 1, .count = (int32_t)(tm_sheet_end(sheet) - row - 1)};
        }
    }
    for (const tm_symbol *c = (const tm_symbol *)"@OTW.GS"; reader->heading.at && *c; c++) {
        uint8_t role = strchr(".GS", *c) ? TM_ROLE_OPEN : TM_ROLE_WALL; // S is swamp, and G ground
        reader->roles.of[*c] = tm_has_role(reader, *c) ? reader->roles.of[*c] : role;
    }
    return reader->heading.at ? size : (tm_cell){0, 0};
}

// Finds the rows, and splits them into cells.
static bool fill_sheet(tm_reader *reader) {
    tm_sheet *sheet = &reader->sheet;
    bool bare = reader->options.rows_only || sheet->count > 0;
    if (sheet->count == 0 && !tm_find_lines(reader)) {
        return false;
    }
    tm_cell size = take_movingai_header(reader);
    if (bare) {
        tm_split_rows(sheet, &reader->alphabet, sheet->split ? TM_BY_ITEM : tm_choose_split(sheet));
    } else {
        tm_sort_lines(reader);
        tm_find_body(reader);
    }
    return (bare || tm_drop_labels(reader)) && tm_square_up(reader) &&
           (size.row == 0 || (size.row == sheet->count && size.col == sheet->cols) ||
            tm_fail(reader, reader->text.at, "The map has %d rows of %d cells, unlike its header.",
                    sheet->count, sheet->cols));
}

bool tm_parse(tm_reader *reader) {
    const tm_sheet *sheet = &reader->sheet;
    if (!choose_lines(reader) || !tm_parse_room_list(reader) || reader->grid->cells ||
        !tm_find_array(reader) || !fill_sheet(reader) || !tm_parse_wall_bits(reader)) {
        return reader->status == TM_READ_OK;
    }
    if (reader->format >= TM_THIN_WALLS) {
        return reader->format == TM_WALL_BITS || tm_parse_thin_walls(reader);
    }
    bool made = make_grid(reader, sheet->count, sheet->cols);
    for (int32_t i = 0; made && i < sheet->count; i++) {
        const tm_row *row = &sheet->rows[i];
        memcpy(tm_grid_row(reader->grid, i), row->cells, (size_t)tm_min(row->count, sheet->cols));
    }
    return made;
}
