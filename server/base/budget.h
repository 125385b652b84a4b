// Who holds how much memory, and how fast each client may make games.
#ifndef BASE_BUDGET_H
#define BASE_BUDGET_H

#include "base/address.h"
#include "base/hash.h"

// One client. It stays where it is for as long as it holds any bytes.
struct account {
    struct budget *budget;
    struct address client;
    size_t bytes;
    size_t contests;
    size_t streams;
    double creations; // those in hand at `refilled_at`
    int64_t refilled_at;
    UT_hash_handle hh;
};

struct budget {
    size_t limit;
    int64_t create_rate; // a second; 0 lifts both the rate and the clients' shares
    size_t used;
    struct account *accounts;
    struct account *sweep_next;
};

enum budget_purpose {
    BUDGET_CREATE, // must fit within the limit
    BUDGET_PLAY,   // may also draw on a reserve beyond it, so that existing games go on
};

enum budget_verdict { BUDGET_FITS, BUDGET_SHARE_FULL, BUDGET_SERVER_FULL };

// NULL if memory runs out.
struct account *budget_account(struct budget *budget, const struct address *address);
// Forgets some of the clients that hold nothing and have made nothing lately.
void budget_sweep(struct budget *budget, int64_t steady_ms);
void budget_free(struct budget *budget);

// How much of something the server has one client may take.
static inline size_t budget_share(const struct budget *budget, size_t total) {
    return budget->create_rate > 0 ? total / 2 : total;
}

// Whether `bytes` more would fit. A NULL account stands for memory having run out.
enum budget_verdict account_check(const struct account *account, enum budget_purpose purpose,
                                  size_t bytes);
// Spends one of the client's creations, if it has one.
bool account_take_creation(struct account *account, int64_t steady_ms);

// Notes that something which held `before` bytes now holds `after`.
static inline void account_adjust(struct account *account, size_t before, size_t after) {
    account->bytes += after - before;
    account->budget->used += after - before;
}

#endif
