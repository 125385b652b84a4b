// The route table. It says what each route takes, so that handlers need only do their own work.
#ifndef API_ROUTES_H
#define API_ROUTES_H

#include "api/fields.h"

struct call;
typedef void call_step(struct call *call);

enum route_effect {
    ANSWERS_AT_ONCE, // touches no game, and ignores its query
    READS,
    CHANGES,
};

// What the id in the path names, and who may ask.
enum route_subject {
    SUBJECT_NONE,
    SUBJECT_GAME,
    SUBJECT_WATCHED_GAME,
    SUBJECT_CONTEST,
    SUBJECT_CONTEST_AS_HOST,
    SUBJECT_CONTEST_AS_ENTRANT,
};

enum route_body { BODY_FIELDS, BODY_FIELDS_WITH_MAZE, BODY_MAZE_FILE };

struct route {
    enum http_method method;
    enum route_effect effect;
    const char *pattern;
    call_step *handle;
    enum route_subject subject;
    enum route_body body;
    field_set fields;
    const char *summary;
};

extern const struct route routes[];
extern const size_t route_count;

const char *route_method_name(const struct route *route);
struct http_body_rule route_body_rule(const struct http_request *request);

// Finds the call's route. False after making the reply, if the request can go no further.
bool route_call(struct call *call);

#endif
