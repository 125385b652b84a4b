// A family is a ring. Its members are in the table by secret until a later family takes the secret.
#include "contests/twins.h"

bool contest_is_revealed(const struct play *play, const struct contest *contest) {
    const struct contest *twin = contest;
    do {
        if (!twin->schedule.deleted && !(twin->terms.reveal && contest_has_ended(play, twin))) {
            return false;
        }
        twin = twin->next_twin;
    } while (twin != contest);
    return true;
}

static struct contest *find_twin(const struct contest_table *table, const struct secret *secret) {
    struct contest *twin = NULL;
    HASH_FIND(by_secret, table->by_secret, secret, sizeof *secret, twin);
    return twin;
}

bool twins_choose_family(const struct play *play, struct contest *model) {
    const struct contest *twin = find_twin(contest_table(play), &model->secret);
    // A published secret is anybody's, and must not let them hide the first contest again.
    if (!twin || contest_is_revealed(play, twin)) {
        model->family = model->number;
        return true;
    }
    model->family = twin->family;
    int members = 1;
    for (const struct contest *other = twin->next_twin; other != twin; other = other->next_twin) {
        members++;
    }
    return members < MAX_SHARING_A_SECRET;
}

static void leave_table(struct contest_table *table, struct contest *contest) {
    if (table->by_secret && HASH_WAS_ADDED(contest->by_secret)) {
        HASH_DELETE(by_secret, table->by_secret, contest);
        contest->by_secret.tbl = NULL;
    }
}

bool twins_link(struct contest_table *table, struct contest *contest) {
    struct contest *twin = find_twin(table, &contest->secret);
    contest->next_twin = contest;
    HASH_ADD(by_secret, table->by_secret, secret, sizeof contest->secret, contest);
    if (!HASH_WAS_ADDED(contest->by_secret) || !twin) {
        return HASH_WAS_ADDED(contest->by_secret);
    }
    if (twin->family == contest->family) {
        contest->next_twin = twin->next_twin;
        twin->next_twin = contest;
        return true;
    }
    for (; HASH_WAS_ADDED(twin->by_secret); twin = twin->next_twin) {
        leave_table(table, twin);
    }
    return true;
}

void twins_unlink(struct contest_table *table, struct contest *contest) {
    struct contest *before = contest;
    while (before->next_twin != contest) {
        before = before->next_twin;
    }
    before->next_twin = contest->next_twin;
    leave_table(table, contest);
}
