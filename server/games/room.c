#include "games/room.h"

#include "base/clock.h"
#include "store/store.h"

// An address that has spent its creations is slowed down, each caller in turn, before it is
// refused. So a tight loop takes no more than its place in the queue from those who share its
// address.
enum { CREATION_PATIENCE_MS = 250 };

enum play_result room_check_memory(const struct account *account, enum budget_purpose purpose,
                                   size_t bytes) {
    static const enum play_result results[] = {
        [BUDGET_FITS] = PLAY_OK,
        [BUDGET_SHARE_FULL] = PLAY_SHARE_FULL,
        [BUDGET_SERVER_FULL] = PLAY_SERVER_FULL,
    };
    return results[account_check(account, purpose, bytes)];
}

// The last eighth is left for the moves of the games that there are.
static size_t limit_for_creating(const struct play *play) {
    return play->store ? (size_t)(play->usage.limit - play->usage.limit / 8) : play->budget->limit;
}

size_t room_share(const struct play *play) {
    return budget_share(play->budget, limit_for_creating(play));
}

static enum play_result check_data(const struct play *play, const struct account *account,
                                   size_t bytes, size_t limit) {
    if ((size_t)account->data.bytes + bytes > budget_share(play->budget, limit) &&
        play->budget->create_rate > 0) {
        return PLAY_DATA_SHARE_FULL;
    }
    return (size_t)(play->usage.bytes + play->usage.overhead) + bytes > limit ? PLAY_DATA_FULL
                                                                              : PLAY_OK;
}

enum play_result room_check(const struct play *play, const struct account *account, size_t bytes) {
    if (account && play->store) {
        return check_data(play, account, bytes, limit_for_creating(play));
    }
    const struct budget *budget = play->budget;
    if (!account || budget->kept + (size_t)play->usage.bytes + bytes > budget->limit) {
        return account ? PLAY_DATA_FULL : PLAY_SERVER_FULL;
    }
    bool fits = account->kept + (size_t)account->data.bytes + bytes <= room_share(play);
    return fits ? room_check_memory(account, BUDGET_CREATE, bytes) : PLAY_DATA_SHARE_FULL;
}

enum play_result room_check_growth(const struct play *play, const struct account *account,
                                   size_t bytes) {
    // An owner's reserve is in the count already, so its games stop only when the file is full.
    if (play->store && account == &play->unbilled) {
        bool fits = (size_t)play->usage.measured + bytes <= (size_t)play->usage.limit;
        return fits ? PLAY_OK : PLAY_DATA_FULL;
    }
    if (play->store) {
        return check_data(play, account, bytes, (size_t)play->usage.limit);
    }
    if (account == &play->unbilled) {
        return play->budget->used + bytes > budget_ceiling(play->budget) ? PLAY_SERVER_FULL
                                                                         : PLAY_OK;
    }
    return room_check_memory(account, BUDGET_PLAY, bytes);
}

void room_adjust(struct play *play, struct account *account, int64_t bytes, int64_t games) {
    games = games < -account->data.games ? -account->data.games : games;
    account->data.games += games;
    play->usage.games += games;
    if (account == &play->unbilled) {
        play->usage.server_is_unsaved |= games != 0;
        return;
    }
    bytes = bytes < -account->data.bytes ? -account->data.bytes : bytes;
    account->data.bytes += bytes;
    play->usage.bytes += bytes;
    if (play->store && !account->data.is_unsaved) {
        account->data.is_unsaved = true;
        account->data.next_unsaved = play->usage.unsaved;
        play->usage.unsaved = account;
    }
}

void room_adjust_memory(struct play *play, struct account *account, size_t before, size_t after) {
    if (play->is_cache) {
        budget_adjust_cached(play->budget, before, after);
    } else {
        account_adjust_kept(account, before, after);
    }
}

enum play_result room_admit(struct play *play, struct account *account, size_t bytes, size_t count,
                            int64_t *wait_ms) {
    enum play_result result = room_check(play, account, bytes);
    if (result != PLAY_OK) {
        return result;
    }
    int64_t patience_ms = wait_ms && count == 1 ? CREATION_PATIENCE_MS : 0;
    int64_t due_in_ms = account_take_creations(account, count, play->steady_now, patience_ms);
    if (due_in_ms > patience_ms) {
        play->retry_after_ms = due_in_ms;
        return PLAY_RATE_LIMITED;
    }
    if (wait_ms) {
        *wait_ms = due_in_ms;
    }
    return PLAY_OK;
}

void room_measure(struct play *play) {
    uint64_t commits = store_stats(play->store).commits;
    if (commits == play->usage.measured_at_commit) {
        return;
    }
    play->usage.measured_at_commit = commits;
    play->usage.measured = store_used_bytes(play->store);
    int64_t overhead = play->usage.measured - play->usage.bytes;
    play->usage.overhead = overhead > 0 ? overhead : 0;
}

static void save_client(struct store *store, const struct account *account) {
    struct client_record record = {BYTES_OF(account->client), account->data.bytes,
                                   account->data.games, account->data.purged_through};
    if (record.bytes > 0 || record.games > 0) {
        store_put(store, &clients_table, &record);
    } else {
        store_erase(store, &clients_table,
                    (struct query){.clause = "WHERE address = ?4", .bytes = record.address});
    }
}

static bool server_is_due(const struct play *play) {
    return play->usage.server_is_unsaved || play->steady_now - play->usage.saved_at >= SECOND_MS;
}

void room_save(struct play *play) {
    for (const struct account *account = play->usage.unsaved; account;
         account = account->data.next_unsaved) {
        save_client(play->store, account);
    }
    if (server_is_due(play)) {
        struct server_record record = {
            .id_key = play->ids.has_key ? BYTES_OF(play->ids.key) : (struct bytes){0},
            .last_number = play->last_number,
            .last_aliased = play->last_aliased,
            .owned_games = play->unbilled.data.games,
            .clock = play->calendar.believed,
        };
        store_put(play->store, &server_table, &record);
    }
}

bool room_commit(struct play *play) {
    room_save(play);
    if (!store_commit(play->store)) {
        return false;
    }
    struct usage *usage = &play->usage;
    for (; usage->unsaved; usage->unsaved = usage->unsaved->data.next_unsaved) {
        usage->unsaved->data.is_unsaved = false;
    }
    usage->saved_at = server_is_due(play) ? play->steady_now : usage->saved_at;
    usage->server_is_unsaved = false;
    return true;
}
