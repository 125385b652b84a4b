#include "addresses.h"
#include "base/budget.h"

#define MIB ((size_t)1 << 20)

enum { START_MS = 1000000 };

static struct account *account_of(struct budget *budget, const char *text) {
    struct address address = address_from(text);
    struct account *account = budget_account(budget, &address);
    assert_non_null(account);
    return account;
}

static int creations_at(struct account *account, int64_t steady_ms) {
    int count = 0;
    while (count < 1000 && account_take_creations(account, 1, steady_ms, 0) == 0) {
        count++;
    }
    return count;
}

TEST(one_ipv6_customer_has_one_account) {
    struct budget budget = {0};
    struct account *account = account_of(&budget, "2001:db8::1");
    assert_ptr_equal(account_of(&budget, "2001:db8::2"), account);
    assert_ptr_not_equal(account_of(&budget, "2001:db8:0:1::1"), account);
    budget_free(&budget);
}

TEST(one_client_may_fill_half_and_all_together_the_whole) {
    struct budget budget = {.limit = 1000, .create_rate = 1};
    struct account *first = account_of(&budget, "192.0.2.1");
    struct account *second = account_of(&budget, "192.0.2.2");
    account_adjust_kept(first, 0, 400);
    assert_int_equal(account_check(first, BUDGET_CREATE, 100), BUDGET_FITS);
    assert_int_equal(account_check(first, BUDGET_CREATE, 101), BUDGET_SHARE_FULL);
    account_adjust_kept(second, 0, 500);
    struct account *third = account_of(&budget, "192.0.2.3");
    assert_int_equal(account_check(third, BUDGET_CREATE, 100), BUDGET_FITS);
    assert_int_equal(account_check(third, BUDGET_CREATE, 101), BUDGET_SERVER_FULL);
    account_adjust_kept(second, 500, 200);
    assert_int_equal(budget.used, 600);
    assert_int_equal(account_check(NULL, BUDGET_PLAY, 0), BUDGET_SERVER_FULL);
    budget_free(&budget);
}

TEST(a_full_server_keeps_a_bounded_reserve_for_play) {
    struct budget budget = {.limit = 1024 * MIB};
    struct account *account = account_of(&budget, "192.0.2.1");
    account_adjust_kept(account, 0, budget.limit);
    assert_int_equal(account_check(account, BUDGET_CREATE, 1), BUDGET_SERVER_FULL);
    assert_int_equal(account_check(account, BUDGET_PLAY, 256 * MIB), BUDGET_FITS);
    assert_int_equal(account_check(account, BUDGET_PLAY, 257 * MIB), BUDGET_SERVER_FULL);
    budget_free(&budget);
}

TEST(creations_refill_at_the_rate_up_to_ten_seconds_worth) {
    struct budget budget = {.create_rate = 4};
    struct account *account = account_of(&budget, "192.0.2.1");
    assert_int_equal(creations_at(account, START_MS), 40);
    assert_int_equal(creations_at(account, START_MS + 125), 0);
    assert_int_equal(creations_at(account, START_MS + 250), 1);
    assert_int_equal(creations_at(account_of(&budget, "192.0.2.2"), START_MS + 250), 40);
    assert_int_equal(creations_at(account, 2 * START_MS), 40);
    budget_free(&budget);
}

TEST(a_rate_of_zero_lifts_the_rate_and_the_share) {
    struct budget budget = {.limit = 1000};
    struct account *account = account_of(&budget, "192.0.2.1");
    assert_int_equal(creations_at(account, START_MS), 1000);
    assert_int_equal(account_check(account, BUDGET_CREATE, 1000), BUDGET_FITS);
    budget_free(&budget);
}

TEST(a_client_is_forgotten_only_when_it_holds_nothing_and_its_burst_is_back) {
    struct budget budget = {.create_rate = 1};
    struct account *holder = account_of(&budget, "192.0.2.1");
    account_adjust(holder, 0, 1);
    creations_at(account_of(&budget, "192.0.2.2"), START_MS);
    budget_sweep(&budget, START_MS + 9999);
    assert_int_equal(HASH_COUNT(budget.accounts), 2);
    budget_sweep(&budget, START_MS + 10000);
    assert_int_equal(HASH_COUNT(budget.accounts), 1);
    assert_ptr_equal(budget.accounts, holder);
    budget_free(&budget);
}

TEST(sweeps_are_bounded_and_go_on_past_the_clients_that_stay) {
    enum { CLIENTS = 20000 };
    struct budget budget = {0};
    for (int i = 0; i < CLIENTS; i++) {
        struct account *account = budget_account(&budget, &(struct address){{i >> 8, i & 0xff}});
        account_adjust(account, 0, i < CLIENTS / 2);
    }
    budget_sweep(&budget, START_MS);
    assert_int_equal(HASH_COUNT(budget.accounts), CLIENTS);
    for (int i = 0; i < 10; i++) {
        budget_sweep(&budget, START_MS);
    }
    assert_int_equal(HASH_COUNT(budget.accounts), CLIENTS / 2);
    budget_free(&budget);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_ipv6_customer_has_one_account),
        cmocka_unit_test(one_client_may_fill_half_and_all_together_the_whole),
        cmocka_unit_test(a_full_server_keeps_a_bounded_reserve_for_play),
        cmocka_unit_test(creations_refill_at_the_rate_up_to_ten_seconds_worth),
        cmocka_unit_test(a_rate_of_zero_lifts_the_rate_and_the_share),
        cmocka_unit_test(a_client_is_forgotten_only_when_it_holds_nothing_and_its_burst_is_back),
        cmocka_unit_test(sweeps_are_bounded_and_go_on_past_the_clients_that_stay),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
