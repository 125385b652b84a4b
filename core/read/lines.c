// Makes a row of each line of a file.
#include "reader.h"

static bool take_long_quote(tm_span *span) {
    return tm_take(span, "\"\"\"") || tm_take(span, "'''") || tm_skip(span, "`");
}

// Source code may put the first row on the line that opens it: `maze = """####` or `m = [1 0;`.
static tm_span without_opening(tm_span line) {
    tm_span rest = line;
    tm_skip(&rest, " \t");
    const char *equals =
        tm_is_letter(tm_peek(rest, 0)) ? memchr(line.at, '=', tm_span_size(line)) : NULL;
    if (equals) {
        rest.at = equals + 1;
        tm_skip(&rest, " \t");
    }
    bool opened = take_long_quote(&rest) || tm_skip(&rest, equals ? "[{" : "[{(");
    bool note = equals && tm_holds_any(rest, "]}") && tm_find_end_note(line); // `goal = [3, 4]`
    return opened && !note ? rest : line;
}

static tm_span without_closing(tm_span line) {
    tm_trim(&line, " \t,;]})`");
    if (!tm_take_last(&line, "\"\"\"")) {
        tm_take_last(&line, "'''");
    }
    return line;
}

// After numbers a `#` may open a comment, as in `1 0 1 # top`. In a drawing no word follows one.
static tm_span without_comment(tm_span line) {
    const char *hash = memchr(line.at, '#', tm_span_size(line));
    if (!hash || !tm_holds_any((tm_span){line.at, hash}, "01")) {
        return line;
    }
    tm_span note = {hash + 1, line.end};
    bool words =
        tm_skip(&note, " ") && tm_is_letter(tm_peek(note, 0)) && tm_is_letter(tm_peek(note, 1));
    return words ? (tm_span){line.at, hash} : line;
}

// Whether the line is one string, such as `"#..#",` or `"#..#\n" +`.
static bool is_string(tm_span line, tm_span *content) {
    tm_skip(&line, " \t");
    if (!tm_take_string(&line, content)) {
        return false;
    }
    tm_skip(&line, " \t,;+");
    return line.at == line.end && content->at < content->end;
}

static bool add_line(tm_reader *reader, tm_span line) {
    tm_span content = line;
    tm_skip(&content, " \t,;");
    if (content.at >= content.end) { // it may be a row of open cells, so its length matters
        return content.at == line.at || tm_add_row(reader, line, tm_choose_split(line));
    }
    line = without_closing(without_opening(without_comment(line)));
    if (is_string(line, &content)) {
        return tm_add_string_row(reader, content);
    }
    return line.at == line.end || tm_add_row(reader, line, tm_choose_split(line));
}

static bool add_lines(tm_reader *reader) {
    tm_sheet *sheet = &reader->sheet;
    bool after_gap = false;
    for (tm_span rest = reader->text; rest.at < rest.end;) {
        int32_t count = sheet->count;
        tm_span line = tm_take_line(&rest);
        if (!add_line(reader, line)) {
            return false;
        }
        if (sheet->count > count) {
            tm_row *row = &sheet->rows[count];
            row->after_gap = after_gap;
            row->line = row->quoted && row->count > 1 ? row->source : line;
        }
        after_gap = tm_skip(&rest, TM_LINE_BREAKS) || sheet->count == count;
    }
    return true;
}

bool tm_read_lines(tm_reader *reader) {
    if (!reader->many_lines) {
        return tm_invalid(reader, reader->text.at,
                          "The maze arrived as one line, but it needs at least 2 rows. curl -d "
                          "removes line breaks: use --data-binary @FILE.");
    }
    if (!add_lines(reader)) {
        return false;
    }
    if (tm_take_movingai_header(reader)) {
        return true;
    }
    return tm_drop_prose(reader) && tm_take_headings(reader);
}

bool tm_read_bare_rows(tm_reader *reader) {
    for (tm_span rest = reader->text; rest.at < rest.end;) {
        tm_span line = tm_take_line(&rest);
        if (!tm_add_quoted_row(reader, line, tm_choose_split(line))) {
            return false;
        }
    }
    return true;
}
