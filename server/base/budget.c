#include "base/budget.h"

#include <stdlib.h>

enum { BURST_SECONDS = 10, SWEEP_SLICE = 4096 };

// Half of this holds the largest reply, so any one client can always be given it.
#define SMALLEST_RESERVE ((size_t)192 << 20)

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

void budget_sweep(struct budget *budget, int64_t steady_ms) {
    struct account *account = budget->sweep_next ? budget->sweep_next : budget->accounts;
    for (int seen = 0; account && budget->accounts && seen < SWEEP_SLICE; seen++) {
        struct account *next = account->hh.next;
        if (account->bytes == 0 && (steady_ms - account->refilled_at) / 1000 >= BURST_SECONDS) {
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

enum budget_verdict account_check(const struct account *account, enum budget_purpose purpose,
                                  size_t bytes) {
    if (!account) {
        return BUDGET_SERVER_FULL;
    }
    const struct budget *budget = account->budget;
    size_t limit = budget->limit;
    if (purpose == BUDGET_PLAY) {
        limit += limit / 4 > SMALLEST_RESERVE ? limit / 4 : SMALLEST_RESERVE;
    }
    if (budget->used + bytes > limit) {
        return BUDGET_SERVER_FULL;
    }
    return account->bytes + bytes > budget_share(budget, limit) ? BUDGET_SHARE_FULL : BUDGET_FITS;
}

bool account_take_creation(struct account *account, int64_t steady_ms) {
    const struct budget *budget = account->budget;
    if (budget->create_rate == 0) {
        return true;
    }
    double earned = (double)(steady_ms - account->refilled_at) * (double)budget->create_rate / 1000;
    double creations = account->creations + earned;
    account->creations = creations < burst(budget) ? creations : burst(budget);
    account->refilled_at = steady_ms;
    if (account->creations < 1) {
        return false;
    }
    account->creations -= 1;
    return true;
}
