#include "contests/roster_headings.h"

#include <ctype.h>
#include <stdlib.h>

// A title and notes may stand above the headings, but not more rows of them than this.
enum { ROWS_SEARCHED = 20 };

static const char *const names[] = {
    "name",     "names",   "student",     "students", "student name", "full name", "display name",
    "nickname", "entrant", "participant", "team",     "team name",    NULL,
};
static const char *const given_names[] = {"first name", "given name", "forename", NULL};
static const char *const surnames[] = {"last name", "family name", "surname", NULL};
static const char *const others[] = {
    "email", "email address", "id", "id number", "student id", "username", "section", "ref", NULL,
};

static const char *skip_punctuation(const char *text) {
    static const char no_break_space[] = "\xc2\xa0";
    for (;;) {
        text += strspn(text, " \t\n_-.:*#");
        if (strncmp(text, no_break_space, 2) != 0) {
            return text;
        }
        text += 2;
    }
}

bool is_heading(const char *cell, const char *heading) {
    if (!*skip_punctuation(heading)) {
        return strcmp(cell, heading) == 0;
    }
    for (;; cell++, heading++) {
        cell = skip_punctuation(cell);
        heading = skip_punctuation(heading);
        if (!*cell || tolower((unsigned char)*cell) != tolower((unsigned char)*heading)) {
            return !*cell && !*heading;
        }
    }
}

struct matches {
    int count;
    int column; // NO_COLUMN unless there is exactly one
};

static struct matches find_any(const struct csv_row *row, const char *const *headings) {
    struct matches matches = {0, NO_COLUMN};
    for (; *headings; headings++) {
        for (size_t i = 0; i < row->count; i++) {
            if (is_heading(row->cells[i], *headings)) {
                matches.column = ++matches.count == 1 ? (int)i : NO_COLUMN;
            }
        }
    }
    return matches;
}

static struct matches find(const struct csv_row *row, const char *heading) {
    return find_any(row, (const char *const[]){heading, NULL});
}

static int numbered_column(const char *asked, size_t width) {
    char *end = NULL;
    long number = strtol(asked, &end, 10);
    return !*end && number >= 1 && number <= (long)width ? (int)number - 1 : NO_COLUMN;
}

static int asked_column(const struct csv_row *row, const char *asked) {
    int numbered = asked ? numbered_column(asked, row->count) : NO_COLUMN;
    return numbered != NO_COLUMN ? numbered : find(row, asked).column;
}

struct search {
    const char *name_column;
    const char *ref_column;
    char delimiter;
    int rows_seen;
    size_t widest; // of the rows before this one
    struct roster_layout *best;
};

static bool holds_headings(const struct search *search, const struct csv_row *row) {
    const char *asked = search->name_column;
    if (asked && numbered_column(asked, MAX_CSV_COLUMNS) == NO_COLUMN) {
        return find(row, asked).count > 0;
    }
    // Further down, a lone word such as "Team" is more likely somebody's name.
    if (row->count == 1) {
        return search->rows_seen == 1 ? find_any(row, names).count + find_any(row, others).count > 0
                                      : find(row, "name").count > 0;
    }
    // A title is narrower than the headings. Under a row as wide, "Student" is somebody's role.
    return row->count > search->widest &&
           (find_any(row, names).count || find_any(row, surnames).count ||
            find_any(row, others).count);
}

static void guess_name(struct roster_layout *layout, const struct csv_row *row) {
    struct matches whole = find_any(row, names);
    struct matches given = find_any(row, given_names);
    struct matches surname = find_any(row, surnames);
    bool in_parts = given.count == 1 && surname.count == 1;
    // Beside just one of the two parts, "Name" may well be the other.
    if (whole.count == 1 && (in_parts || given.count + surname.count == 0)) {
        layout->name = whole.column;
    } else if (whole.count == 0 && in_parts) {
        layout->name = given.column;
        layout->surname = surname.column;
    }
}

static void adopt(const struct search *search, const struct csv_row *row, bool has_headings) {
    struct roster_layout *layout = search->best;
    *layout = (struct roster_layout){
        .delimiter = search->delimiter,
        .heading_line = has_headings ? row->line : 0,
        .width = row->count,
        .name = asked_column(row, search->name_column),
        .surname = NO_COLUMN,
        .ref = asked_column(row, search->ref_column),
        .column_count = row->count < LISTED_COLUMNS ? row->count : LISTED_COLUMNS,
    };
    if (has_headings && !search->name_column) {
        guess_name(layout, row);
    }
    for (size_t i = 0; i < layout->column_count; i++) {
        if (name_parse(&layout->columns[i], row->cells[i], strlen(row->cells[i])) != NAME_FINE) {
            layout->columns[i].text[0] = '\0';
        }
    }
}

// A row of headings beats any other row, and then a wider row beats a narrower one.
static bool consider_row(void *context, const struct csv_row *row) {
    struct search *search = context;
    const struct roster_layout *best = search->best;
    search->rows_seen++;
    bool has_headings = holds_headings(search, row);
    bool had_headings = best->heading_line > 0;
    if (has_headings == had_headings ? row->count > best->width : has_headings) {
        adopt(search, row, has_headings);
    }
    search->widest = row->count > search->widest ? row->count : search->widest;
    bool is_settled = has_headings && row->count > 1 && best->name != NO_COLUMN;
    return search->rows_seen < ROWS_SEARCHED && !is_settled;
}

bool roster_find_layout(struct roster_layout *layout, const char *text, size_t length,
                        const char *name_column, const char *ref_column) {
    *layout = (struct roster_layout){
        .delimiter = ',', .name = NO_COLUMN, .surname = NO_COLUMN, .ref = NO_COLUMN};
    for (const char *delimiter = ",;\t|"; *delimiter; delimiter++) {
        struct search search = {name_column, ref_column, *delimiter, 0, 0, layout};
        int32_t line = 0;
        enum csv_outcome outcome =
            csv_each_row(text, length, *delimiter, consider_row, &search, &line);
        if (outcome == CSV_NO_MEMORY || outcome == CSV_TOO_WIDE) {
            // The reading of the rows will meet the wide one too, and say where it is.
            layout->delimiter = *delimiter;
            return outcome == CSV_TOO_WIDE;
        }
    }
    return true;
}
