// Records why an attempt failed, where, and which answers would let it go on.
#include "reader.h"

#include <stdarg.h>
#include <stdio.h>

enum { MAX_QUOTED = 24 };

int32_t tm_line_at(tm_reader *reader, const char *at) {
    if (!reader->counted_to || at < reader->counted_to) {
        reader->counted_to = reader->text.at;
        reader->counted_lines = 0;
    }
    int32_t lines = reader->counted_lines;
    for (tm_span rest = {reader->counted_to, reader->text.end}; rest.at < at; rest.at++) {
        lines += *rest.at == '\n' || (*rest.at == '\r' && tm_peek(rest, 1) != '\n');
    }
    reader->counted_to = at;
    reader->counted_lines = lines;
    return lines + 1;
}

int32_t tm_column_at(const tm_reader *reader, const char *at) {
    int32_t column = 1;
    for (; at > reader->text.at && at[-1] != '\n' && at[-1] != '\r'; at--) {
        column += (at[-1] & 0xC0) != 0x80;
    }
    return column;
}

bool tm_fail(tm_reader *reader, const char *at, const char *format, ...) {
    tm_reading *reading = reader->reading;
    if (reader->status != TM_READ_NO_MEMORY) {
        va_list arguments;
        va_start(arguments, format);
        (void)vsnprintf(reading->message, sizeof reading->message, format, arguments);
        va_end(arguments);
        reading->line = at ? tm_line_at(reader, at) : 0;
        reading->column = at ? tm_column_at(reader, at) : 0;
        reader->status = reader->answer_count > 0 ? TM_READ_AMBIGUOUS : TM_READ_INVALID;
    }
    return false;
}

bool tm_out_of_memory(tm_reader *reader) {
    tm_fail(reader, NULL, "There is not enough memory to read the maze.");
    reader->status = TM_READ_NO_MEMORY;
    return false;
}

bool tm_too_big(tm_reader *reader, const char *at, const char *sides) {
    return tm_fail(reader, at, "The maze has more than %d %s, which is the most allowed.",
                   TM_MAX_SIDE, sides);
}

// Only printable ASCII is echoed, so a message is valid UTF-8 and safe on a terminal.
bool tm_unexpected(tm_reader *reader, tm_span text, const char *complaint) {
    tm_span rest = text;
    if (tm_take(&rest, "..")) {
        return tm_fail(reader, text.at,
                       "'...' stands for cells that were left out when the array was printed. "
                       "Save all of it, as numpy.savetxt does.");
    }
    while (rest.at < rest.end && *rest.at >= ' ' && *rest.at <= '~') {
        rest.at++;
    }
    if (rest.at < rest.end) {
        return tm_fail(reader, text.at, "The character U+%04X %s",
                       (unsigned)tm_take_character(&rest), complaint);
    }
    int length = tm_span_size(text) < MAX_QUOTED ? (int)tm_span_size(text) : MAX_QUOTED;
    return tm_fail(reader, text.at, "'%.*s' %s", length, text.at, complaint);
}

void tm_append(char *list, size_t size, const char *separator, const char *more) {
    size_t used = strlen(list);
    if (used + strlen(separator) + strlen(more) < size) {
        (void)sprintf(list + used, "%s%s", used > 0 ? separator : "", more);
    }
}

tm_choice *tm_offer(tm_reader *reader, const char *label, ...) {
    tm_choice *answer = &reader->answers[reader->answer_count];
    reader->answer_count += reader->answer_count < TM_MAX_ANSWERS;
    *answer = *reader->given;
    char part[sizeof answer->label];
    va_list arguments;
    va_start(arguments, label);
    (void)vsnprintf(part, sizeof part, label, arguments);
    va_end(arguments);
    tm_append(answer->label, sizeof answer->label, ", ", part);
    return answer;
}

void tm_offer_lines(tm_reader *reader, const char *first, const char *last) {
    int32_t first_line = tm_line_at(reader, first);
    int32_t last_line = tm_line_at(reader, last);
    tm_choice *answer = tm_offer(reader, "lines %d to %d", first_line, last_line);
    answer->options.first_line = first_line;
    answer->options.last_line = last_line;
}

void tm_offer_rows(tm_reader *reader, int32_t first, int32_t last) {
    tm_offer_lines(reader, reader->sheet.rows[first].source.at, reader->sheet.rows[last].source.at);
}
