#include "base/budget.h"

#include <stdlib.h>

enum { BURST_SECONDS = 10, SWEEP_SLICE = 4096 };

// A need of up to this much is small: it is not refused for the sake of large ones that are
// passing.
enum { SMALL_NEED = 256 * 1024 };

// Half of this holds the largest reply, so any one client can always be given it.
#define SMALLEST_RESERVE ((size_t)192 << 20)

#define USUAL_LIMIT ((size_t)1 << 30)

// The other half is for the reserve, the connections and SQLite.
struct budget budget_of(size_t limit, size_t process_limit, int64_t create_rate) {
    if (limit == 0) {
        limit =
            process_limit > 0 && process_limit / 2 < USUAL_LIMIT ? process_limit / 2 : USUAL_LIMIT;
    }
    return (struct budget){
        .limit = limit, .process_limit = process_limit, .create_rate = create_rate};
}

static double burst(const struct budget *budget) {
    return (double)budget->create_rate * BURST_SECONDS;
}

struct account *budget_account(struct budget *budget, const struct address *address) {
    struct address client = address_client(address);
    struct account *account = NULL;
    HASH_FIND(hh, budget->accounts, &client, sizeof client, account);
    if (account || !(account = malloc(sizeof *account))) {
        return account;
    }
    *account = (struct account){.budget = budget, .client = client, .creations = burst(budget)};
    HASH_ADD(hh, budget->accounts, client, sizeof client, account);
    if (!HASH_WAS_ADDED(account->hh)) {
        free(account);
        return NULL;
    }
    return account;
}

static bool holds_nothing(const struct account *account) {
    return account->bytes == 0 && account->holds == 0 && account->contests == 0 &&
           account->data.bytes == 0 && account->data.games == 0 && !account->data.is_unsaved;
}

void budget_sweep(struct budget *budget, int64_t steady_ms) {
    struct account *account = budget->sweep_next ? budget->sweep_next : budget->accounts;
    for (int seen = 0; account && budget->accounts && seen < SWEEP_SLICE; seen++) {
        struct account *next = account->hh.next;
        if (holds_nothing(account) && (steady_ms - account->refilled_at) / 1000 >= BURST_SECONDS) {
            // NOLINTNEXTLINE(clang-analyzer-unix.Malloc): it cannot see that `next` is in the table
            HASH_DEL(budget->accounts, account);
            free(account);
        }
        account = next;
    }
    budget->sweep_next = account;
}

void budget_free(struct budget *budget) {
    struct account *account = budget->accounts;
    HASH_CLEAR(hh, budget->accounts);
    while (account) {
        struct account *next = account->hh.next;
        free(account);
        account = next;
    }
    budget->sweep_next = NULL;
}

size_t budget_ceiling(const struct budget *budget) {
    size_t reserve = budget->limit / 4 > SMALLEST_RESERVE ? budget->limit / 4 : SMALLEST_RESERVE;
    size_t most = budget->process_limit / 4;
    return budget->limit + (most > 0 && most < reserve ? most : reserve);
}

static enum budget_verdict judge(const struct budget *budget, size_t total, size_t own,
                                 size_t limit) {
    if (total > limit) {
        return BUDGET_SERVER_FULL;
    }
    return own > budget_share(budget, limit) ? BUDGET_SHARE_FULL : BUDGET_FITS;
}

enum budget_verdict account_check_growth(const struct account *account, enum budget_purpose purpose,
                                         size_t held, size_t wanted) {
    if (!account) {
        return BUDGET_SERVER_FULL;
    }
    const struct budget *budget = account->budget;
    size_t bytes = wanted - held;
    size_t total = budget->used - budget->cached + bytes;
    size_t own = account->bytes + bytes;
    size_t ceiling = budget_ceiling(budget);
    if (wanted > SMALL_NEED) {
        return judge(budget, total, own, purpose == BUDGET_PLAY ? ceiling : budget->limit);
    }
    enum budget_verdict lasting =
        purpose == BUDGET_PLAY
            ? BUDGET_FITS
            : judge(budget, budget->kept + bytes, account->kept + bytes, budget->limit);
    return lasting ? lasting : judge(budget, total, own, ceiling + ceiling / 16);
}

int64_t account_take_creations(struct account *account, size_t count, int64_t steady_ms,
                               int64_t patience_ms) {
    const struct budget *budget = account->budget;
    if (budget->create_rate == 0) {
        return 0;
    }
    double each_ms = 1000 / (double)budget->create_rate;
    double creations = account->creations + (double)(steady_ms - account->refilled_at) / each_ms;
    account->creations = creations < burst(budget) ? creations : burst(budget);
    account->refilled_at = steady_ms;
    // More than a burst could never be saved up.
    double cost = (double)count < burst(budget) ? (double)count : burst(budget);
    int64_t wait_ms =
        account->creations >= cost ? 0 : 1 + (int64_t)((cost - account->creations) * each_ms);
    if (wait_ms <= patience_ms) {
        account->creations -= cost;
    }
    return wait_ms;
}
