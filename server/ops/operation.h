// What the server can be asked to do, whatever carries the question. Each area of the API declares
// its own operations, and operations.c lists the areas.
#ifndef OPS_OPERATION_H
#define OPS_OPERATION_H

#include "ops/field.h"

struct call;

// A stage that replies, or refuses, ends its call.
typedef void call_stage(struct call *call);

enum effect {
    READS,   // runs while no change is pending, so it sees only what is committed
    CHANGES, // its reply is held until the commit
};

enum input {
    INPUT_FIELDS,
    INPUT_LARGE_FIELDS, // one of them may be a maze
    INPUT_FILE,         // a maze file, beside a few fields
    INPUT_BYTES,        // a small run of bytes, beside a few fields
};

struct operation {
    const char *name; // its operationId in the OpenAPI file
    enum effect effect;
    enum input input;
    const struct field *const *fields; // from FIELDS; or NULL

    // Finds what the call's id names, and checks the caller's key. False after refusing. It comes
    // before `run` or `prepare`, and again before `finish` if other calls have run meanwhile.
    bool (*find)(struct call *call);

    // An operation has either this one stage, on the loop...
    call_stage *run;
    // ...or these, in order. `work` may be on another thread, so it touches nothing but the call.
    call_stage *prepare;
    call_stage *work;
    call_stage *finish; // not needed if `work` always replies
};

#endif
