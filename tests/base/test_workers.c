#include "../core/fixtures.h"
#include "base/workers.h"

#include <pthread.h>
#include <sys/eventfd.h>
#include <unistd.h>

enum { JOBS = 500 };

struct counted_job {
    struct job job;
    int runs;
    int returns;
    pthread_t thread;
};

static void count_run(struct job *job) {
    ((struct counted_job *)job)->runs++;
    ((struct counted_job *)job)->thread = pthread_self();
}

static struct workers *start_with(struct counted_job jobs[JOBS], int wakeup) {
    struct workers *workers = workers_start(wakeup);
    assert_non_null(workers);
    for (size_t i = 0; i < JOBS; i++) {
        jobs[i] = (struct counted_job){.job.run = count_run};
        workers_submit(workers, &jobs[i].job);
    }
    return workers;
}

static int count_returns(struct job *job) {
    int count = 0;
    for (; job; job = job->next, count++) {
        ((struct counted_job *)job)->returns++;
    }
    return count;
}

TEST(each_job_runs_once_on_another_thread_and_wakes_the_loop) {
    struct counted_job jobs[JOBS];
    int wakeup = eventfd(0, 0);
    struct workers *workers = start_with(jobs, wakeup);
    for (int done = 0; done < JOBS; done += count_returns(workers_collect(workers))) {
        assert_int_equal(eventfd_read(wakeup, &(eventfd_t){0}), 0);
    }
    assert_null(workers_stop(workers));
    for (size_t i = 0; i < JOBS; i++) {
        assert_int_equal(jobs[i].runs, 1);
        assert_false(pthread_equal(jobs[i].thread, pthread_self()));
    }
    close(wakeup);
}

TEST(stopping_hands_back_every_job_whether_it_ran_or_not) {
    struct counted_job jobs[JOBS];
    int wakeup = eventfd(0, 0);
    count_returns(workers_stop(start_with(jobs, wakeup)));
    for (size_t i = 0; i < JOBS; i++) {
        assert_int_equal(jobs[i].returns, 1);
    }
    close(wakeup);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_job_runs_once_on_another_thread_and_wakes_the_loop),
        cmocka_unit_test(stopping_hands_back_every_job_whether_it_ran_or_not),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
