// Records why an attempt failed, where, and which answers would let it go on.
#include "reader.h"

#include <stdarg.h>
#include <stdio.h>

tm_cell tm_locate(tm_reader *reader, const char *at) {
    if (!at || !reader->located || at < reader->located) {
        reader->located = reader->line = reader->text.at;
        reader->line_number = 1;
    }
    for (const char *end = reader->located; at && (end = memchr(end, '\0', (size_t)(at - end)));) {
        reader->line = ++end;
        reader->line_number++;
    }
    reader->located = at;
    return at ? (tm_cell){reader->line_number, (int32_t)(at - reader->line) + 1} : (tm_cell){0, 0};
}

bool tm_fail(tm_reader *reader, const char *at, const char *format, ...) {
    if (reader->status != TM_READ_NO_MEMORY) {
        va_list arguments;
        va_start(arguments, format);
        vsnprintf(reader->reading->message, sizeof reader->reading->message, format, arguments);
        va_end(arguments);
        tm_cell place = tm_locate(reader, at);
        reader->reading->line = place.row;
        reader->reading->column = place.col;
        reader->status = reader->answer_count > 0 ? TM_READ_AMBIGUOUS : TM_READ_INVALID;
    }
    return false;
}

bool tm_out_of_memory(tm_reader *reader) {
    tm_fail(reader, NULL, "There is not enough memory to read the maze.");
    reader->status = TM_READ_NO_MEMORY;
    return false;
}

// Only printable ASCII is echoed, so a message is valid UTF-8 and safe on a terminal.
bool tm_unexpected(tm_reader *reader, tm_span text, const char *complaint) {
    int length = 0;
    while (length < 24 && text.at + length < text.end && (signed char)text.at[length] >= ' ') {
        length++;
    }
    if (length == 0) {
        unsigned code = (tm_symbol)*text.at < ' ' ? (unsigned)*text.at : 0xFFFD;
        return tm_fail(reader, text.at, "The character U+%04X %s", code, complaint);
    }
    const char *cut = tm_after(text.at, "..") ? "means cells were left out. Use savetxt." : NULL;
    return tm_fail(reader, text.at, "'%.*s' %s", length, text.at, cut ? cut : complaint);
}

void tm_append(char *list, size_t size, const char *separator, const char *more) {
    size_t used = strlen(list);
    if (used + strlen(separator) + strlen(more) < size) {
        sprintf(list + used, "%s%s", used > 0 ? separator : "", more);
    }
}

// An answer with the label of an earlier one is thrown away.
tm_choice *tm_offer(tm_reader *reader, const char *label, ...) {
    tm_choice *answer = &reader->answers[reader->answer_count];
    *answer = *reader->given;
    char part[sizeof answer->label];
    va_list arguments;
    va_start(arguments, label);
    vsnprintf(part, sizeof part, label, arguments);
    va_end(arguments);
    tm_append(answer->label, sizeof answer->label, ", ", part);
    const tm_choice *same = reader->answers;
    while (strcmp(same->label, answer->label) != 0) {
        same++;
    }
    reader->answer_count += same == answer && reader->answer_count < TM_MAX_ANSWERS;
    return answer;
}

void tm_offer_lines(tm_reader *reader, int32_t first, int32_t last) {
    tm_read_options *options = &tm_offer(reader, "lines %d to %d", first, last)->options;
    options->first_line = first;
    options->last_line = last;
}
