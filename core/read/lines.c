// Makes a row of each line, without the source code that may be round it.
#include "reader.h"

static bool is_triple_quote(const char *at) {
    return tm_after(at, "\"\"\"") || tm_after(at, "'''");
}

// Source code may put the first row on the line that opens it: `maze = """####` or `m = [1 0;`.
// Neither `goal = [3, 4]` nor a wall that is drawn in brackets opens anything.
static const char *after_opening(const tm_alphabet *letters, const char *line) {
    const char *at = line + strspn(line, " \t");
    const char *equals = tm_is_letter(letters, *at) ? strchr(at, '=') : NULL;
    at = equals ? equals + 1 + strspn(equals + 1, " \t") : at;
    const char *after = at + strspn(at, equals ? "`[{" : "`[{(");
    bool opens = after > at && !strpbrk(after, equals ? "]}" : "[") && !tm_after(at, "[[[");
    return is_triple_quote(at) ? at + 3 : (opens ? after : line);
}

// After numbers there may be a comment, as in `1 0 1 # top`. In a drawing no word follows a `#`.
static const char *before_comment(const tm_alphabet *letters, const char *line) {
    const char *mark = line + strcspn(line, "#/");
    bool words =
        tm_after(mark, "# ") && tm_is_letter(letters, mark[2]) && tm_is_letter(letters, mark[3]);
    bool is_comment = tm_holds((tm_span){line, mark}, "01") && (words || tm_after(mark, "//"));
    return is_comment ? mark : mark + strlen(mark);
}

static bool add_line(tm_reader *reader, const char *line) {
    const char *at = after_opening(&reader->alphabet, line);
    tm_span row = {at, before_comment(&reader->alphabet, at)};
    tm_span bare = tm_strip(row, "", " \t,;]})`");
    bare.end -= tm_span_size(bare) >= 3 && is_triple_quote(bare.end - 3) ? 3 : 0;
    tm_span rest = tm_strip(bare, " \t", " \t+");
    tm_span text;
    if (tm_take_string(&rest.at, rest.end, &text) && rest.at == rest.end &&
        text.end > text.at + 1) {
        return tm_add_row(reader, text, true); // such as `"#..#",` or `"#..#\n" +`
    }
    // The separators that end a spreadsheet's line may be cells, and so may a line of blanks.
    bool is_plain = at == line && bare.end == tm_strip(row, "", " \t,;").end;
    row = is_plain ? row : bare;
    return (!is_plain && tm_is_made_of(row, " \t")) || tm_add_row(reader, row, false);
}

bool tm_find_lines(tm_reader *reader) {
    bool sound = true;
    for (const char *line = reader->chosen.at; sound && line < reader->chosen.end;
         line += strlen(line) + 1) {
        if (reader->options.rows_only) {
            sound = tm_add_row(reader, (tm_span){line, line + strlen(line)}, true);
        } else if (*line || reader->options.verbatim) {
            sound = add_line(reader, line);
        }
    }
    return sound;
}
