#include "../core/fixtures.h"
#include "base/clock.h"

#define NOON INT64_C(1905249600000) // on 17 May 2030, in UTC

static void assert_formats(int64_t unix_ms, const char *wanted) {
    char text[TIMESTAMP_SIZE];
    clock_format(text, unix_ms);
    assert_string_equal(text, wanted);
}

TEST(a_time_is_written_in_utc_with_milliseconds) {
    assert_formats(0, "1970-01-01T00:00:00.000Z");
    assert_formats(NOON + 7, "2030-05-17T12:00:00.007Z");
    assert_formats(INT64_MAX, "9999-12-31T23:59:59.999Z");
}

TEST(every_spelling_of_an_instant_gives_that_instant) {
    static const char *const spellings[] = {
        "2030-05-17T12:00:00Z",      "2030-05-17t12:00:00z",      "2030-05-17 12:00:00Z",
        "2030-05-17T12:00:00.000Z",  "2030-05-17T14:00:00+02:00", "2030-05-17T06:30:00-05:30",
        "2030-05-18T01:00:00+13:00", "2030-05-17T14:00:00 02:00", "2030-05-17T12:00:00-00:00",
    };
    for (size_t i = 0; i < COUNT(spellings); i++) {
        assert_int_equal(clock_parse(spellings[i]), NOON);
    }
}

TEST(a_fraction_is_cut_to_milliseconds) {
    assert_int_equal(clock_parse("2030-05-17T12:00:00.5Z"), NOON + 500);
    assert_int_equal(clock_parse("2030-05-17T12:00:00.123999999999999999999999Z"), NOON + 123);
}

TEST(what_is_not_a_real_time_with_an_offset_is_refused) {
    static const char *const texts[] = {
        "",
        "tomorrow",
        "2030-05-17",
        "2030-05-17T12:00:00",
        "2030-05-17T12:00Z",
        "2030-05-17T24:00:00Z",
        "2030-13-01T12:00:00Z",
        "2030-02-29T12:00:00Z",
        "2030-04-31T12:00:00Z",
        "2030-05-17T12:00:00Z!",
        "2030-05-17T12:00:00+02:00 or so",
        "1969-12-31T23:59:59Z",
    };
    for (size_t i = 0; i < COUNT(texts); i++) {
        if (clock_parse(texts[i]) >= 0) {
            fail_msg("\"%s\" was taken for a time", texts[i]);
        }
    }
}

TEST(any_time_that_is_written_reads_back) {
    tm_rng rng = {1};
    for (int i = 0; i < 10000; i++) {
        int64_t unix_ms = (int64_t)(tm_rng_next(&rng) % UINT64_C(253402300800000));
        char text[TIMESTAMP_SIZE];
        clock_format(text, unix_ms);
        assert_int_equal(clock_parse(text), unix_ms);
    }
}

int main(void) {
    // Nothing here may depend on the machine's own zone.
    setenv("TZ", "NZST-12NZDT,M9.5.0,M4.1.0/3", true);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_time_is_written_in_utc_with_milliseconds),
        cmocka_unit_test(every_spelling_of_an_instant_gives_that_instant),
        cmocka_unit_test(a_fraction_is_cut_to_milliseconds),
        cmocka_unit_test(what_is_not_a_real_time_with_an_offset_is_refused),
        cmocka_unit_test(any_time_that_is_written_reads_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
