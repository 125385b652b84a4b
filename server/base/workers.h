// Threads for work that is too slow for the loop. A job shares nothing with the loop while it runs.
#ifndef BASE_WORKERS_H
#define BASE_WORKERS_H

#include "base/address.h"

struct job {
    void (*run)(struct job *job);
    struct address client; // one client's jobs do not keep every thread from the others
    struct job *prev;
    struct job *next;
};

// `wakeup` is an eventfd, signalled whenever a job is done. NULL on failure.
struct workers *workers_start(int wakeup);
void workers_submit(struct workers *workers, struct job *job);
// The jobs that are done, oldest first, linked by `next`.
struct job *workers_collect(struct workers *workers);
// Waits for the running jobs, and returns all that were not collected, whether they ran or not.
struct job *workers_stop(struct workers *workers);

#endif
