#include "base/workers.h"

#include <pthread.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <sys/eventfd.h>
#include <utlist.h>

// With two, one slow maze does not hold up all the others; more would multiply the working memory.
enum { THREAD_COUNT = 2 };

struct workers {
    pthread_mutex_t lock;
    pthread_cond_t has_work;
    struct job *waiting;
    struct job *running;
    struct job *done;
    bool stopping;
    int wakeup;
    int thread_count;
    pthread_t threads[THREAD_COUNT];
};

static bool is_served(const struct workers *workers, const struct address *client) {
    const struct job *job = workers->running;
    while (job && memcmp(&job->client, client, sizeof *client) != 0) {
        job = job->next;
    }
    return job != NULL;
}

// The oldest job of a client that has none running, or failing that the oldest of all.
static struct job *choose_job(const struct workers *workers) {
    struct job *job = workers->waiting;
    while (job && is_served(workers, &job->client)) {
        job = job->next;
    }
    return job ? job : workers->waiting;
}

static void *work(void *argument) {
    struct workers *workers = argument;
    pthread_mutex_lock(&workers->lock);
    while (!workers->stopping) {
        struct job *job = choose_job(workers);
        if (!job) {
            pthread_cond_wait(&workers->has_work, &workers->lock);
            continue;
        }
        DL_DELETE(workers->waiting, job);
        DL_APPEND(workers->running, job);
        pthread_mutex_unlock(&workers->lock);
        job->run(job);
        pthread_mutex_lock(&workers->lock);
        DL_DELETE(workers->running, job);
        DL_APPEND(workers->done, job);
        eventfd_write(workers->wakeup, 1);
    }
    pthread_mutex_unlock(&workers->lock);
    return NULL;
}

struct workers *workers_start(int wakeup) {
    struct workers *workers = malloc(sizeof *workers);
    if (!workers) {
        return NULL;
    }
    *workers = (struct workers){
        .lock = PTHREAD_MUTEX_INITIALIZER,
        .has_work = PTHREAD_COND_INITIALIZER,
        .wakeup = wakeup,
    };
    for (; workers->thread_count < THREAD_COUNT; workers->thread_count++) {
        if (pthread_create(&workers->threads[workers->thread_count], NULL, work, workers) != 0) {
            workers_stop(workers);
            return NULL;
        }
    }
    return workers;
}

void workers_submit(struct workers *workers, struct job *job) {
    pthread_mutex_lock(&workers->lock);
    DL_APPEND(workers->waiting, job);
    pthread_mutex_unlock(&workers->lock);
    pthread_cond_signal(&workers->has_work);
}

struct job *workers_collect(struct workers *workers) {
    pthread_mutex_lock(&workers->lock);
    struct job *done = workers->done;
    workers->done = NULL;
    pthread_mutex_unlock(&workers->lock);
    return done;
}

struct job *workers_stop(struct workers *workers) {
    pthread_mutex_lock(&workers->lock);
    workers->stopping = true;
    pthread_mutex_unlock(&workers->lock);
    pthread_cond_broadcast(&workers->has_work);
    for (int i = 0; i < workers->thread_count; i++) {
        pthread_join(workers->threads[i], NULL);
    }
    struct job *left = workers->done;
    DL_CONCAT(left, workers->waiting);
    free(workers);
    return left;
}
