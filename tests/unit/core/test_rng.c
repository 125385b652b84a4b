#include "fixtures.h"

TEST(the_generator_is_splitmix64) {
    tm_rng rng = {0};
    assert_int_equal(tm_rng_next(&rng), UINT64_C(0xe220a8397b1dcdaf));
    assert_int_equal(tm_rng_next(&rng), UINT64_C(0x6e789e6aa1b965f4));
}

TEST(seed_purpose_and_index_each_give_another_stream) {
    uint64_t stream = tm_rng_for(1, TM_RNG_AGENT, 2).state;
    assert_int_not_equal(stream, tm_rng_for(2, TM_RNG_AGENT, 2).state);
    assert_int_not_equal(stream, tm_rng_for(1, TM_RNG_START, 2).state);
    assert_int_not_equal(stream, tm_rng_for(1, TM_RNG_AGENT, 3).state);
}

// Scaling alone would make every third value twice as likely with this bound.
TEST(a_range_that_does_not_divide_two_to_the_32_is_unbiased) {
    tm_rng rng = {1};
    int counts[3] = {0};
    for (int i = 0; i < 30000; i++) {
        counts[tm_rng_below(&rng, 3U << 30) % 3]++;
    }
    assert_true(chi_squared(counts, 3) < 14);
}

TEST(an_action_is_drawn_from_its_set_and_every_member_comes_up) {
    tm_rng rng = {2};
    for (unsigned set = 1; set < 16; set++) {
        unsigned drawn = 0;
        for (int i = 0; i < 100; i++) {
            drawn |= 1U << tm_rng_action(&rng, set);
        }
        assert_int_equal(drawn, set);
    }
}

TEST(a_shuffle_gives_every_order_equally_often) {
    tm_rng rng = {3};
    int counts[6] = {0};
    for (int i = 0; i < 60000; i++) {
        tm_cell cells[] = {{0, 0}, {1, 0}, {2, 0}};
        tm_rng_shuffle(&rng, cells, 3);
        counts[2 * cells[0].row + (cells[1].row > cells[2].row)]++;
    }
    assert_true(chi_squared(counts, 6) < 21);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_generator_is_splitmix64),
        cmocka_unit_test(seed_purpose_and_index_each_give_another_stream),
        cmocka_unit_test(a_range_that_does_not_divide_two_to_the_32_is_unbiased),
        cmocka_unit_test(an_action_is_drawn_from_its_set_and_every_member_comes_up),
        cmocka_unit_test(a_shuffle_gives_every_order_equally_often),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
