// The fields that give a roster, and the operation that reads one without making a contest.
#ifndef OPS_CONTEST_ROSTER_H
#define OPS_CONTEST_ROSTER_H

#include "contests/roster.h"
#include "ops/call.h"

// A group.
extern const struct field roster_fields;

// The bytes of text that there are to read.
size_t roster_bytes_given(const struct fields *fields);
// Any thread may call this. The roster is empty if the fields give none. False after refusing.
bool read_call_roster(struct call *call, struct roster *roster);
// How it was read.
void put_roster_members(struct buffer *out, const struct roster *roster);

#endif
