// A quick look at JSON text before jansson reads it: how much it holds, and where a maze's rows
// are. It judges nothing, so the text need not be valid.
#ifndef OPS_JSON_SURVEY_H
#define OPS_JSON_SURVEY_H

#include <stdbool.h>
#include <stddef.h>

enum { JSON_MAX_DEPTH = 8, JSON_CONDENSED_ROOM = 2 };

struct json_survey {
    bool is_too_deep; // the counts then stop there
    size_t containers;
    size_t members;
    size_t values; // apart from `cells`
    size_t string_bytes;
    size_t cells; // in rows of 0s and 1s, if a maze has no other kind
};

struct json_survey json_survey(const char *text, size_t length);

// For text that has `cells`. Copies it, turning each row of a maze such as [1, 0, 1] into "101",
// which means the same. jansson would spend some 60 bytes on each number. With `keep_places`, white
// space keeps all else on its line and column. Returns the copy's length, which is at most
// JSON_CONDENSED_ROOM times the text's: keeping its place can lengthen a row that spans lines.
size_t json_condense(char *copy, const char *text, size_t length, bool keep_places);

#endif
