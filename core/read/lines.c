// Makes rows of a file's lines, within bounds that keep a huge input from costing much.
#include "reader.h"

// A row may be longer than its maze is wide: it has margins, and a drawing spends several
// characters on a cell.
enum { MAX_CHARACTERS = 4 * TM_MAX_SIDE, MAX_FIELDS = TM_MAX_SIDE + 64 };

bool tm_split_again(tm_reader *reader, tm_row *row, tm_split split) {
    size_t limit = split == TM_BY_CHARACTER || split == TM_BY_MARK ? MAX_CHARACTERS : MAX_FIELDS;
    tm_symbol *cells = reader->store + (row->source.at - reader->text.at);
    size_t count = tm_split_row(&reader->alphabet, row->source, split, cells, limit + 1);
    int32_t filled = 0;
    for (size_t col = 0; col < count; col++) {
        filled += cells[col] != TM_BLANK;
    }
    *row = (tm_row){row->source,      cells,          (int32_t)count,
                    .filled = filled, .split = split, .quoted = row->quoted};
    return count <= limit || tm_too_big(reader, row->source.at, "columns");
}

bool tm_add_row(tm_reader *reader, tm_span source, tm_split split, bool quoted) {
    if (reader->sheet.count == TM_MAX_ROWS) {
        return tm_too_big(reader, source.at, "rows");
    }
    tm_row *row = &reader->sheet.rows[reader->sheet.count++];
    *row = (tm_row){.source = source, .quoted = quoted};
    return tm_split_again(reader, row, split);
}

bool tm_add_string_row(tm_reader *reader, tm_span string) {
    // A list of a file's lines, or the source of a long string, spells out its line ends.
    tm_take_last(&string, "\\n");
    tm_take_last(&string, "\\r");
    return tm_add_row(reader, string, tm_choose_split(string), true);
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
    bool opened = tm_take(&rest, "\"\"\"") || tm_take(&rest, "'''") || tm_skip(&rest, "`") ||
                  tm_skip(&rest, equals ? "[{" : "[{(");
    bool is_setting = equals && tm_holds_any(rest, "]}"); // `goal = [3, 4]`
    return opened && !is_setting ? rest : line;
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

static bool add_line(tm_reader *reader, tm_span line) {
    tm_span bare = without_closing(without_opening(without_comment(line)));
    tm_span rest = tm_stripped(bare, " \t");
    tm_span string;
    if (tm_take_string(&rest, &string) && tm_is_made_of(rest, " \t+") && tm_span_size(string) > 1) {
        return tm_add_string_row(reader, string); // such as `"#..#",` or `"#..#\n" +`
    }
    // The separators that end a spreadsheet's line may be cells, and so may a line of blanks.
    tm_split split = tm_choose_split(line);
    bool is_plain = bare.at == line.at && tm_is_made_of((tm_span){bare.end, line.end}, " \t,;");
    if (is_plain && (tm_is_one_of(split, ",;\t") || bare.at == bare.end)) {
        tm_trim(&line, split == TM_BY_CHARACTER || split == '\t' ? "" : " \t");
        return tm_add_row(reader, line, split, false);
    }
    return bare.at == bare.end || tm_add_row(reader, bare, tm_choose_split(bare), false);
}

bool tm_split_lines(tm_reader *reader) {
    const tm_read_options *options = &reader->given->options;
    tm_sheet *sheet = &reader->sheet;
    if (!options->rows_only && tm_is_one_line(reader->text)) {
        return tm_fail(reader, reader->text.at,
                       "The maze arrived as one line, but it needs at least 2 rows. curl -d "
                       "removes line breaks: use --data-binary @FILE.");
    }
    int32_t number = tm_line_at(reader, reader->chosen.at);
    for (tm_span rest = reader->chosen; rest.at < rest.end; number++) {
        tm_span line = tm_take_line(&rest);
        int32_t count = sheet->count;
        bool added = options->rows_only
                         ? tm_add_row(reader, line, tm_choose_split(line), true)
                         : (line.at == line.end && !options->verbatim) || add_line(reader, line);
        if (!added) {
            return false;
        }
        if (sheet->count > count) {
            sheet->rows[count].line = number;
        }
    }
    return true;
}
