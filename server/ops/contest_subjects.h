// The `find` stages of the operations whose id names a contest. Each sets the call's `contest`.
#ifndef OPS_CONTEST_SUBJECTS_H
#define OPS_CONTEST_SUBJECTS_H

#include "contests/standings.h"
#include "ops/call.h"

bool find_contest(struct call *call);
bool find_as_host(struct call *call);
// These two set `entrant` as well: the caller, or the one whom the host names.
bool find_as_entrant(struct call *call);
bool find_named_entrant(struct call *call);
// For a later stage: sets `entrant` if the call names one. False after refusing.
bool find_entrant_if_named(struct call *call);

// The contest as the call's key lets it be seen.
struct contest_view contest_view_of(const struct call *call);

#endif
