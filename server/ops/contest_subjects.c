#include "ops/contest_subjects.h"

#include "contests/contests.h"
#include "ops/contest_fields.h"
#include "ops/subjects.h"

bool find_contest(struct call *call) {
    enum play_result result =
        contest_find(call->ops->play, call->id, call_may_wait(call), &call->contest);
    return (result != PLAY_NO_CONTEST || check_own_shard(call)) && call_check(call, result);
}

static bool find_caller(struct call *call, struct caller *caller) {
    if (!find_contest(call)) {
        return false;
    }
    *caller = contest_identify(call->contest, call->key);
    return caller->is_host || caller->entrant || call_check(call, PLAY_UNKNOWN_KEY);
}

bool find_as_host(struct call *call) {
    struct caller caller;
    return find_caller(call, &caller) && (caller.is_host || call_check(call, PLAY_NOT_HOST));
}

bool find_as_entrant(struct call *call) {
    struct caller caller;
    return find_caller(call, &caller) &&
           ((call->entrant = caller.entrant) || call_check(call, PLAY_NOT_ENTRANT));
}

bool find_entrant_if_named(struct call *call) {
    const struct name *name = field_as_name(&call->fields, &name_field);
    return !name || call_check(call, contest_find_entrant(call->contest, name, &call->entrant));
}

bool find_named_entrant(struct call *call) {
    return find_as_host(call) && required_name(call) && find_entrant_if_named(call);
}

struct contest_view contest_view_of(const struct call *call) {
    struct contest_view view;
    contest_view(&view, call->ops->play, call->contest, contest_identify(call->contest, call->key));
    return view;
}
