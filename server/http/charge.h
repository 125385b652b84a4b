// The memory that one request's body, or its reply, holds against its client's account.
#ifndef HTTP_CHARGE_H
#define HTTP_CHARGE_H

#include "http/http.h"

struct charge {
    struct budget *budget;
    const struct address *client;
    struct account *account; // set only while `bytes` is not 0
    size_t bytes;
};

// Counts `bytes` in place of what was counted before.
static inline void charge_set(struct charge *charge, size_t bytes) {
    bytes = bytes > HTTP_SMALL_BODY ? bytes : 0;
    if (bytes > 0 && !charge->account) {
        charge->account = budget_account(charge->budget, charge->client);
    }
    if (charge->account) {
        account_adjust(charge->account, charge->bytes, bytes);
        charge->bytes = bytes;
        charge->account = bytes > 0 ? charge->account : NULL;
    }
}

#endif
