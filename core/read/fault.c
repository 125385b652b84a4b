// Records why a reading failed, and where.
#include "reader.h"

#include <stdarg.h>
#include <stdio.h>

enum { MAX_QUOTED = 24 };

static void locate(tm_reader *reader, const char *at) {
    tm_span before = {reader->text.at, at};
    tm_span line = tm_take_line(&before);
    reader->reading->line = 1;
    while (line.end < at) {
        line = tm_take_line(&before);
        reader->reading->line++;
    }
    reader->reading->column = 1;
    for (; line.at < line.end; line.at++) {
        reader->reading->column += (*line.at & 0xC0) != 0x80;
    }
}

bool tm_invalid(tm_reader *reader, const char *at, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(reader->reading->message, sizeof reader->reading->message, format, arguments);
    va_end(arguments);
    if (at) {
        locate(reader, at);
    }
    reader->status = TM_READ_INVALID;
    return false;
}

bool tm_ambiguous(tm_reader *reader, const char *at, const char *message) {
    tm_invalid(reader, at, "%s", message);
    reader->status = TM_READ_AMBIGUOUS;
    return false;
}

bool tm_ambiguous_wall(tm_reader *reader, const char *evidence) {
    tm_invalid(reader, NULL,
               "%s, so either digit could be the wall. Add wall=0 if 0 is a wall, or wall=1 if 1 "
               "is.",
               evidence);
    reader->status = TM_READ_AMBIGUOUS;
    return false;
}

bool tm_out_of_memory(tm_reader *reader) {
    tm_invalid(reader, NULL, "There is not enough memory to read the maze.");
    reader->status = TM_READ_NO_MEMORY;
    return false;
}

bool tm_too_big(tm_reader *reader, const char *at, const char *sides) {
    return tm_invalid(reader, at, "The maze has more than %d %s, which is the most allowed.",
                      TM_MAX_SIDE, sides);
}

// Only printable ASCII is echoed, so a message is valid UTF-8 and safe on a terminal.
bool tm_unexpected(tm_reader *reader, tm_span text, const char *complaint) {
    tm_span rest = text;
    if (tm_take(&rest, "..")) {
        return tm_invalid(reader, text.at,
                          "'...' stands for cells that were left out when the array was printed. "
                          "Save all of it, as numpy.savetxt does.");
    }
    while (rest.at < rest.end && *rest.at >= ' ' && *rest.at <= '~') {
        rest.at++;
    }
    if (rest.at < rest.end) {
        return tm_invalid(reader, text.at, "The character U+%04X %s",
                          (unsigned)tm_take_character(&rest), complaint);
    }
    if (text.at == text.end || *text.at == ' ') {
        return tm_invalid(reader, text.at, "An empty cell %s", complaint);
    }
    int length = tm_span_size(text) < MAX_QUOTED ? (int)tm_span_size(text) : MAX_QUOTED;
    return tm_invalid(reader, text.at, "'%.*s' %s", length, text.at, complaint);
}
