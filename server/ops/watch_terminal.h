// A game shown live in a terminal: its report in colour, drawn again after each change.
#ifndef OPS_WATCH_TERMINAL_H
#define OPS_WATCH_TERMINAL_H

#include "games/view.h"
#include "ops/call.h"

void reply_live_report(struct call *call, const struct view *view);

#endif
