#include "contests/roster.h"

#include "base/hash.h"
#include "base/macros.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

// A name that has been read, in its folded form.
struct seen_name {
    UT_hash_handle hh;
    char *folded;
    size_t entry;
    int32_t line;
    int namesakes;
};

struct reading {
    struct roster *roster;
    const struct roster_source *source;
    struct buffer entries;
    struct seen_name *seen;
    int32_t nameless_line; // a row with no name, which is a fault unless Canvas's marker follows
    bool from_canvas;
};

__attribute__((format(printf, 3, 4))) static bool
fail(struct roster *roster, enum roster_fault fault, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(roster->message, sizeof roster->message, format, arguments);
    va_end(arguments);
    roster->fault = fault;
    return false;
}

static bool fail_for_memory(struct roster *roster) {
    return fail(roster, ROSTER_NO_MEMORY, "There is no memory to read it.");
}

static bool ignore(struct roster *roster, int32_t line) {
    if (roster->ignored_count < LISTED_IGNORED_LINES) {
        roster->ignored[roster->ignored_count++] = line;
    }
    return true;
}

static bool parse_cell(struct roster *roster, struct name *name, const char *text, size_t length,
                       int32_t line) {
    switch (name_parse(name, text, length)) {
    case NAME_FINE:
        return true;
    case NAME_BLANK:
        name->text[0] = '\0';
        return true;
    case NAME_TOO_LONG:
        return fail(roster, ROSTER_INVALID,
                    "Line %d has a name or id of more than %d characters. Shorten it.", line,
                    MAX_NAME_CHARACTERS);
    default:
        return fail(roster, ROSTER_INVALID,
                    "Line %d has a line break, tab or other control character in a name or id. "
                    "Remove it.",
                    line);
    }
}

// Notes the name of the entry that is about to be added, unless `earlier` has it already.
static bool note_name(struct reading *reading, const struct name *name, int32_t line,
                      struct seen_name **earlier) {
    struct seen_name *seen = malloc(sizeof *seen);
    char *folded = name_fold(name->text);
    *earlier = NULL;
    if (seen && folded) {
        HASH_FIND_STR(reading->seen, folded, *earlier);
        *seen = (struct seen_name){.folded = folded, .entry = reading->roster->count, .line = line};
        if (!*earlier) {
            HASH_ADD_KEYPTR(hh, reading->seen, folded, strlen(folded), seen);
        }
        if (HASH_WAS_ADDED(seen->hh)) {
            return true;
        }
    }
    free(folded);
    free(seen);
    return *earlier || fail_for_memory(reading->roster);
}

// A large class has namesakes. Where their references tell them apart, the later ones are numbered.
static bool make_unique(struct reading *reading, struct roster_entry *entry, int32_t line) {
    struct roster *roster = reading->roster;
    struct seen_name *earlier = NULL;
    while (note_name(reading, &entry->name, line, &earlier) && earlier) {
        const char *their_ref = roster->entries[earlier->entry].ref.text;
        if (!*entry->ref.text || strcmp(entry->ref.text, their_ref) == 0) {
            return fail(roster, ROSTER_INVALID,
                        "Lines %d and %d both have the name \"%s\", counting names that differ "
                        "only in letter case or spacing as one. Make each name unique, or choose a "
                        "column of ids that tells them apart.",
                        earlier->line, line, entry->name.text);
        }
        char numbered[NAME_SIZE + 16];
        snprintf(numbered, sizeof numbered, "%s (%d)", entry->name.text, ++earlier->namesakes + 1);
        if (!parse_cell(roster, &entry->name, numbered, strlen(numbered), line)) {
            return false;
        }
    }
    return roster->fault == ROSTER_FINE;
}

static bool add_entry(struct reading *reading, struct roster_entry *entry, int32_t line) {
    struct roster *roster = reading->roster;
    if (roster->count == MAX_ENTRANTS) {
        return fail(roster, ROSTER_INVALID, "It has more than %d names. Split the contest.",
                    MAX_ENTRANTS);
    }
    if (!make_unique(reading, entry, line)) {
        return false;
    }
    buffer_append(&reading->entries, entry, sizeof *entry);
    roster->entries = (struct roster_entry *)reading->entries.data;
    roster->count = reading->entries.length / sizeof *entry;
    return !reading->entries.failed || fail_for_memory(roster);
}

static bool is_email_address(const char *text) {
    const char *at = strchr(text, '@');
    return at && at > text && strchr(at, '.');
}

// A column of email addresses gives the names only if the host has asked for it.
static bool check_fit_for_board(const struct reading *reading, const struct name *name,
                                int32_t line) {
    return reading->source->name_column || !is_email_address(name->text) ||
           fail(reading->roster, ROSTER_NEEDS_NAME_COLUMN,
                "Line %d has an email address for a name, and names are shown on the board.", line);
}

static bool is_name_suffix(const char *cell) {
    static const char *const suffixes[] = {"jr", "sr", "ii", "iii", "iv"};
    for (size_t i = 0; i < COUNT_OF(suffixes); i++) {
        if (is_heading(cell, suffixes[i])) {
            return true;
        }
    }
    return false;
}

// Whether a line is one name, as "Lovelace, Ada" is, and not a row of a table.
static bool is_one_name(const struct csv_row *row, char delimiter) {
    if (row->count == 1) {
        return true;
    }
    size_t parts = 0;
    for (size_t i = 0; i < row->count; i++) {
        const char *cell = row->cells[i];
        if (!*cell || is_email_address(cell) || strpbrk(cell, "0123456789")) {
            return false;
        }
        parts += !is_name_suffix(cell);
    }
    return parts <= 2 && delimiter == ',' && memmem(row->text, row->length, ", ", 2) &&
           row->text[0] != '"';
}

// What a list that is copied from a chat has above and below it.
static bool is_fence(const struct csv_row *row) {
    return strncmp(row->cells[0], "```", 3) == 0;
}

static bool take_listed_name(void *context, const struct csv_row *row) {
    struct reading *reading = context;
    struct roster *roster = reading->roster;
    if (row->line <= roster->layout.heading_line || is_fence(row)) {
        return row->line == roster->layout.heading_line || ignore(roster, row->line);
    }
    if (!is_one_name(row, roster->layout.delimiter)) {
        return fail(roster, ROSTER_NEEDS_NAME_COLUMN,
                    "Line %d looks like a row of a table; if it is one name, put quotes round it.",
                    row->line);
    }
    struct roster_entry entry = {0};
    bool one_cell = row->count == 1;
    return parse_cell(roster, &entry.name, one_cell ? row->cells[0] : row->text,
                      one_cell ? strlen(row->cells[0]) : row->length, row->line) &&
           check_fit_for_board(reading, &entry.name, row->line) &&
           (!*entry.name.text || add_entry(reading, &entry, row->line));
}

static bool read_entry(struct roster *roster, const struct csv_row *row,
                       struct roster_entry *entry) {
    const struct roster_layout *layout = &roster->layout;
    const char *ref = csv_cell(row, (size_t)layout->ref);
    char storage[NAME_SIZE];
    struct buffer name = BUFFER_ON(storage);
    buffer_printf(&name, "%s %s", csv_cell(row, (size_t)layout->name),
                  csv_cell(row, (size_t)layout->surname));
    bool sound = (!name.failed || fail_for_memory(roster)) &&
                 parse_cell(roster, &entry->name, name.data, name.length, row->line) &&
                 parse_cell(roster, &entry->ref, ref, strlen(ref), row->line);
    buffer_free(&name);
    return sound;
}

// Canvas puts rows about the assignments under the headings, and a made-up student at the end.
static bool is_canvas_extra(struct reading *reading, const struct csv_row *row) {
    for (size_t i = 0; i < row->count; i++) {
        if (reading->roster->count == 0 && is_heading(row->cells[i], "Points Possible")) {
            reading->from_canvas = true;
            reading->nameless_line = 0;
            return true;
        }
        if (reading->from_canvas && strcmp(row->cells[i], "Student, Test") == 0) {
            return true;
        }
    }
    return false;
}

// Two exports that are pasted together have the headings twice.
static bool repeats_headings(const struct roster_layout *layout, const struct csv_row *row) {
    bool same = layout->heading_line > 0;
    for (size_t i = 0; same && i < layout->column_count; i++) {
        same = is_heading(csv_cell(row, i), layout->columns[i].text);
    }
    return same;
}

static bool take_table_row(void *context, const struct csv_row *row) {
    struct reading *reading = context;
    struct roster *roster = reading->roster;
    const struct roster_layout *layout = &roster->layout;
    if (row->line == layout->heading_line) {
        return true;
    }
    if (row->line < layout->heading_line || is_fence(row) || is_canvas_extra(reading, row) ||
        repeats_headings(layout, row)) {
        return ignore(roster, row->line);
    }
    if (layout->heading_line > 0 && row->count > layout->width) {
        return fail(roster, ROSTER_INVALID,
                    "Line %d has more cells than there are headings. Put quotes round a name that "
                    "has a comma, and give each column a heading.",
                    row->line);
    }
    struct roster_entry entry;
    if (!read_entry(roster, row, &entry)) {
        return false;
    }
    if (!*entry.name.text) {
        reading->nameless_line = reading->nameless_line ? reading->nameless_line : row->line;
        return ignore(roster, row->line);
    }
    return check_fit_for_board(reading, &entry.name, row->line) &&
           add_entry(reading, &entry, row->line);
}

// NULL after setting the fault.
static csv_visitor *choose_reader(struct roster *roster, const struct roster_source *source) {
    const struct roster_layout *layout = &roster->layout;
    bool unclear = layout->name == NO_COLUMN;
    if (layout->width == 0) {
        return take_listed_name;
    }
    if (unclear && source->name_column) {
        fail(roster, ROSTER_NEEDS_NAME_COLUMN, "No one column is headed \"%s\".",
             source->name_column);
    } else if (layout->ref == NO_COLUMN && source->ref_column) {
        fail(roster, ROSTER_NEEDS_REF_COLUMN, "No one column is headed \"%s\".",
             source->ref_column);
    } else if (unclear && (layout->heading_line > 0 || source->ref_column)) {
        fail(roster, ROSTER_NEEDS_NAME_COLUMN, "It is not clear which column has the names.");
    } else {
        bool is_list = unclear || (layout->width == 1 && !source->ref_column);
        return is_list ? take_listed_name : take_table_row;
    }
    return NULL;
}

static bool read_rows(struct reading *reading, const char *text, size_t length) {
    struct roster *roster = reading->roster;
    csv_visitor *take = choose_reader(roster, reading->source);
    if (!take) {
        return false;
    }
    int32_t line = 0;
    switch (csv_each_row(text, length, roster->layout.delimiter, take, reading, &line)) {
    case CSV_UNCLOSED_QUOTE:
        return fail(roster, ROSTER_INVALID, "A quote on line %d is never closed. Close it.", line);
    case CSV_TOO_WIDE:
        return fail(roster, ROSTER_INVALID, "Line %d has more than %d columns. Delete some.", line,
                    MAX_CSV_COLUMNS);
    case CSV_NO_MEMORY:
        return fail_for_memory(roster);
    case CSV_READ:
        break;
    }
    if (roster->fault) {
        return false;
    }
    if (reading->nameless_line) {
        return fail(roster, ROSTER_INVALID, "Line %d has no name. Fill it in, or delete the line.",
                    reading->nameless_line);
    }
    return roster->count > 0 || fail(roster, ROSTER_INVALID, "It has no names.");
}

static void forget_names(struct reading *reading) {
    struct seen_name *seen = reading->seen;
    HASH_CLEAR(hh, reading->seen);
    while (seen) {
        struct seen_name *next = seen->hh.next;
        free(seen->folded);
        free(seen);
        seen = next;
    }
}

bool roster_read(struct roster *roster, const struct roster_source *source) {
    *roster = (struct roster){0};
    const char *text = source->text;
    size_t length = source->length;
    if (!name_is_text(text, length)) {
        return fail(roster, ROSTER_INVALID, "It is not UTF-8 text. Save it as \"CSV UTF-8\".");
    }
    size_t mark = strlen(CSV_BYTE_ORDER_MARK);
    if (length >= mark && memcmp(text, CSV_BYTE_ORDER_MARK, mark) == 0) {
        text += mark;
        length -= mark;
    }
    if (!roster_find_layout(&roster->layout, text, length, source->name_column,
                            source->ref_column)) {
        return fail_for_memory(roster);
    }
    struct reading reading = {.roster = roster, .source = source};
    bool sound = read_rows(&reading, text, length);
    forget_names(&reading);
    return sound;
}

void roster_free(struct roster *roster) {
    free(roster->entries);
    roster->entries = NULL;
}
