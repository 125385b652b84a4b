// The first step of each route. Its fields are checked and its subject is found already.
#ifndef API_HANDLERS_H
#define API_HANDLERS_H

#include "api/call.h"

// games.c
call_step handle_new_game, handle_snapshot, handle_act, handle_agent_move, handle_reset,
    handle_delete;
// batch.c
call_step handle_batch;
// solve.c
call_step handle_solution, handle_solve;
// watch.c
call_step handle_watch, handle_events;
// replay.c
call_step handle_replay;
// contests.c
call_step handle_new_contest, handle_contest, handle_delete_contest, handle_join, handle_start,
    handle_close, handle_new_token, handle_rematch, handle_runs, handle_entrant,
    handle_contest_game;
// board.c
call_step handle_contest_events;
// site.c
call_step handle_page, handle_static_file, handle_quick_start, handle_openapi, handle_health;
// monitor.c
call_step handle_metrics;

#endif
