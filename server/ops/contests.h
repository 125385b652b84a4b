#ifndef OPS_CONTESTS_H
#define OPS_CONTESTS_H

#include "ops/call.h"

// The stage that deletes the call's contest, for its host or the operator.
void delete_contest(struct call *call);

#endif
