// The names of contests and entrants.
#ifndef CONTESTS_NAMES_H
#define CONTESTS_NAMES_H

#include <stdbool.h>
#include <stddef.h>

enum { MAX_NAME_CHARACTERS = 64, NAME_SIZE = 4 * MAX_NAME_CHARACTERS + 1 };

struct name {
    char text[NAME_SIZE];
};

enum name_fault { NAME_FINE, NAME_NOT_UTF8, NAME_BLANK, NAME_TOO_LONG, NAME_HAS_CONTROL };

// Whether it is UTF-8 with no NUL.
bool name_is_text(const char *text, size_t length);

// Checks a name and trims the space around it.
enum name_fault name_parse(struct name *name, const char *text, size_t length);

// The form in which names are compared: those that differ only in letter case, in how a character
// is encoded, in spacing or in invisible characters are one name. The caller frees it. NULL if
// memory runs out.
char *name_fold(const char *text);

#endif
