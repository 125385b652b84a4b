#include "contests/csv_table.h"

#include <csv.h>

struct reading {
    csv_visitor *visit;
    void *context;
    bool stopped;
    bool too_wide;
    bool between_rows;
    struct csv_row row;
    size_t cells_seen;
    struct buffer text; // the row's cells, each ended by a NUL
    const char *cells[MAX_CSV_COLUMNS];
};

static void take_cell(void *cell, size_t length, void *context) {
    struct reading *reading = context;
    if (++reading->cells_seen > MAX_CSV_COLUMNS) {
        reading->too_wide |= length > 0;
        return;
    }
    buffer_append(&reading->text, cell, length);
    buffer_append(&reading->text, "", 1);
    if (length > 0) {
        reading->row.count = reading->cells_seen;
    }
}

static void take_row(int terminator, void *context) {
    (void)terminator;
    struct reading *reading = context;
    reading->stopped |= reading->too_wide || reading->text.failed;
    if (!reading->stopped && reading->row.count > 0) {
        const char *cell = reading->text.data;
        for (size_t i = 0; i < reading->row.count; i++, cell += strlen(cell) + 1) {
            reading->cells[i] = cell;
        }
        reading->stopped = !reading->visit(reading->context, &reading->row);
    }
    reading->row.count = reading->cells_seen = reading->text.length = 0;
    reading->between_rows = true;
}

// A line at a time, since libcsv does not count them.
static bool feed_lines(struct csv_parser *parser, struct reading *reading, const char *at,
                       const char *end) {
    for (int32_t line = 1; at < end && !reading->stopped; line++) {
        size_t length = 0;
        while (at + length < end && at[length] != '\n' && at[length] != '\r') {
            length++;
        }
        if (reading->between_rows) {
            reading->row = (struct csv_row){line, 0, reading->cells, at, length};
            reading->between_rows = false;
        }
        if (csv_parse(parser, at, length, take_cell, take_row, reading) != length ||
            csv_parse(parser, "\n", 1, take_cell, take_row, reading) != 1) {
            return false;
        }
        at += length;
        at += end - at >= 2 && at[0] == '\r' && at[1] == '\n' ? 2 : at < end;
    }
    return !reading->text.failed;
}

enum csv_outcome csv_each_row(const char *text, size_t length, char delimiter, csv_visitor *visit,
                              void *context, int32_t *line) {
    struct reading reading = {.visit = visit, .context = context, .between_rows = true};
    struct csv_parser parser;
    csv_init(&parser, CSV_REPALL_NL);
    csv_set_delim(&parser, (unsigned char)delimiter);
    // It grows a cell by this much at a time, so a small step would make a long cell slow.
    csv_set_blk_size(&parser, length / 16 + 128);
    bool fed = feed_lines(&parser, &reading, text, text + length);
    csv_free(&parser);
    buffer_free(&reading.text);
    *line = reading.row.line;
    if (!fed) {
        return CSV_NO_MEMORY;
    }
    if (reading.too_wide) {
        return CSV_TOO_WIDE;
    }
    return reading.between_rows ? CSV_READ : CSV_UNCLOSED_QUOTE;
}

static bool starts_formula(const char *text) {
    text += strspn(text, " \"");
    return *text && strchr("=+-@", *text);
}

void csv_put_text(struct buffer *out, const char *text) {
    bool quoted = starts_formula(text) || strpbrk(text, "\",;");
    buffer_put(out, quoted ? "\"" : "");
    buffer_put(out, starts_formula(text) ? "'" : "");
    for (const char *at = text; *at; at++) {
        buffer_append(out, at, 1);
        if (*at == '"') {
            buffer_put(out, "\"");
        } else if (*at == ';' && starts_formula(at + 1)) {
            // Where semicolons part cells, a spreadsheet starts one here whatever the quotes say.
            buffer_put(out, "'");
        }
    }
    buffer_put(out, quoted ? "\"," : ",");
}

void csv_end_row(struct buffer *out) {
    if (!out->failed) {
        out->length--;
        buffer_put(out, "\r\n");
    }
}
