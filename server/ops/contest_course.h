// The fields that give a contest's mazes.
#ifndef OPS_CONTEST_COURSE_H
#define OPS_CONTEST_COURSE_H

#include "contests/contests.h"
#include "ops/call.h"

// A group.
extern const struct field course_fields;

// About how much there is to read or to try out, in bytes or cells.
size_t course_work_size(const struct fields *fields);

// Any thread may call these two. False after refusing. The first sets the request's course and its
// number of mazes, and needs its attempts.
bool read_call_course(struct call *call, struct contest_request *request);
// Makes sure that the request's secret gives every maze.
bool try_course(struct call *call, const struct contest_request *request);

#endif
