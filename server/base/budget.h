// Who holds how much memory, and how fast each client may make games.
#ifndef BASE_BUDGET_H
#define BASE_BUDGET_H

#include "base/address.h"
#include "base/hash.h"

// One client. It stays where it is for as long as it holds anything.
struct account {
    struct budget *budget;
    struct address client;
    size_t bytes;
    size_t kept;  // of those, what outlasts a call
    size_t holds; // games in memory, and whatever else points here without holding bytes
    size_t contests;
    size_t streams;
    double creations; // those in hand at `refilled_at`; negative while some wait their turn
    int64_t refilled_at;
    struct {
        int64_t bytes;
        int64_t games;
        int64_t purged_through; // its games up to this number are gone
        bool is_unsaved;
        struct account *next_unsaved;
    } data; // what it has in the data file
    UT_hash_handle hh;
};

struct budget {
    size_t limit;
    size_t process_limit; // what the process may use in all, or 0 if that is not known
    int64_t create_rate;  // a second; 0 lifts both the rate and the clients' shares
    size_t used;
    size_t cached; // of that, what counts against nobody, since it gives way when room is needed
    size_t kept;   // and the sum of what the accounts keep
    struct account *accounts;
    struct account *sweep_next;
};

enum budget_purpose {
    BUDGET_CREATE, // must fit within the limit
    BUDGET_PLAY,   // may also draw on a reserve beyond it, so that existing games go on
};

enum budget_verdict { BUDGET_FITS, BUDGET_SHARE_FULL, BUDGET_SERVER_FULL };

// A `limit` of 0 takes the usual one, or half of `process_limit` if that is less.
struct budget budget_of(size_t limit, size_t process_limit, int64_t create_rate);

// NULL if memory runs out.
struct account *budget_account(struct budget *budget, const struct address *address);
// Forgets some of the clients that hold nothing and have made nothing lately.
void budget_sweep(struct budget *budget, int64_t steady_ms);
void budget_free(struct budget *budget);

// The limit with its reserve.
size_t budget_ceiling(const struct budget *budget);

// How much of something the server has one client may take.
static inline size_t budget_share(const struct budget *budget, size_t total) {
    return budget->create_rate > 0 ? total / 2 : total;
}

// Whether something that holds `held` bytes may grow to `wanted`. A NULL account stands for memory
// having run out.
enum budget_verdict account_check_growth(const struct account *account, enum budget_purpose purpose,
                                         size_t held, size_t wanted);

static inline enum budget_verdict account_check(const struct account *account,
                                                enum budget_purpose purpose, size_t bytes) {
    return account_check_growth(account, purpose, 0, bytes);
}

// Returns the milliseconds until the client has earned `count` creations, and spends them now
// unless that is longer than `patience_ms`.
int64_t account_take_creations(struct account *account, size_t count, int64_t steady_ms,
                               int64_t patience_ms);

// Each notes that something which held `before` bytes now holds `after`.
static inline void account_adjust(struct account *account, size_t before, size_t after) {
    account->bytes += after - before;
    account->budget->used += after - before;
}

static inline void account_adjust_kept(struct account *account, size_t before, size_t after) {
    account_adjust(account, before, after);
    account->kept += after - before;
    account->budget->kept += after - before;
}

static inline void budget_adjust_cached(struct budget *budget, size_t before, size_t after) {
    budget->used += after - before;
    budget->cached += after - before;
}

#endif
