// The formatter's output, as jansson parses it.
#include "../core/fixtures.h"
#include "ops/json_input.h"
#include "ops/json_output.h"
#include "ops/problem.h"

static struct buffer out;
static struct json_scope scope;

static int begin(void **state) {
    (void)state;
    scope = json_scope_begin();
    return 0;
}

static int end(void **state) {
    (void)state;
    buffer_free(&out);
    return !json_scope_end(scope);
}

// Empties `out` for the next document.
static json_t *parsed(void) {
    end_document(&out);
    json_error_t error;
    json_t *json =
        json_loadb(out.data, out.length, JSON_DECODE_ANY | JSON_REJECT_DUPLICATES, &error);
    if (!json || out.failed) {
        fail_msg("%s in %.*s", error.text, (int)out.length, out.data);
    }
    out.length = 0;
    return json;
}

static void assert_written(const char *wanted) {
    assert_true(json_equal(parsed(), json_loads(wanted, JSON_DECODE_ANY, NULL)));
}

TEST(integers_of_every_length_and_sign_come_back) {
    for (int shift = 0; shift < 64; shift++) {
        const int64_t values[] = {INT64_MAX >> shift, -(INT64_MAX >> shift) - 1};
        for (size_t i = 0; i < COUNT(values); i++) {
            put_int(&out, NULL, values[i]);
            assert_int_equal(json_integer_value(parsed()), values[i]);
        }
    }
}

TEST(a_reward_has_no_digit_more_than_it_needs) {
    static const tm_reward rewards[] = {0, 10000, -400, -1200, 800, -1, -330000, 100001};
    static const char wanted[] = "0,1,-0.04,-0.12,0.08,-0.0001,-33,10.0001,";
    for (size_t i = 0; i < COUNT(rewards); i++) {
        put_reward(&out, NULL, rewards[i]);
    }
    assert_int_equal(out.length, strlen(wanted));
    assert_memory_equal(out.data, wanted, out.length);
}

TEST(any_reward_parses_as_the_nearest_double) {
    tm_rng rng = {1};
    for (tm_reward small = -12000; small <= 12000; small++) {
        const tm_reward rewards[] = {small, small * between(&rng, 1, 2000000000)};
        for (size_t i = 0; i < COUNT(rewards); i++) {
            put_reward(&out, NULL, rewards[i]);
            assert_true(json_number_value(parsed()) == (double)rewards[i] / TM_REWARD_UNIT);
        }
    }
}

TEST(containers_close_rightly_whether_empty_or_nested) {
    open_object(&out, NULL);
    open_array(&out, "empty");
    close_array(&out);
    open_array(&out, "list");
    open_object(&out, NULL);
    close_object(&out);
    put_cell(&out, NULL, (tm_cell){0, 2047});
    put_bool(&out, NULL, false);
    close_array(&out);
    put_text(&out, "comma", ",");
    close_object(&out);
    assert_written("{\"empty\": [], \"list\": [{}, [0, 2047], false], \"comma\": \",\"}");
}

TEST(what_is_absent_is_null) {
    open_array(&out, NULL);
    put_word(&out, NULL, NULL);
    put_word(&out, NULL, "");
    put_uuid(&out, NULL, NULL);
    put_time(&out, NULL, 0);
    put_int_if(&out, NULL, false, 1);
    put_cell_if(&out, NULL, false, (tm_cell){0});
    close_array(&out);
    assert_written("[null, null, null, null, null, null]");
}

TEST(a_users_text_stays_text_and_on_one_line) {
    static const char text[] = "\"},\\\n\r\ndata: \x01</script>\u00eb\U0001f422";
    put_text(&out, NULL, text);
    assert_null(memchr(out.data, '\n', out.length));
    assert_string_equal(json_string_value(parsed()), text);
}

TEST(printable_text_comes_back_with_its_lines_and_quotes) {
    static const char *const texts[] = {"Zo\u00eb", "\n", "P.\n\n#G\n", "a\"\nb", "a\\n"};
    for (size_t i = 0; i < COUNT(texts); i++) {
        put_printable(&out, NULL, texts[i]);
        assert_string_equal(json_string_value(parsed()), texts[i]);
    }
}

TEST(grids_of_every_length_come_back_with_or_without_fog) {
    uint8_t cells[700];
    tm_rng rng = {1};
    for (size_t count = 0; count < 2 * sizeof cells; count++) {
        for (size_t i = 0; i < count / 2; i++) {
            cells[i] = (uint8_t)between(&rng, count % 2 ? (int8_t)TM_UNSEEN : TM_WALL, TM_OPEN);
        }
        buffer_free(&out);
        open_array(&out, NULL);
        put_grid_cells(&out, cells, count / 2);
        close_array(&out);
        const json_t *array = parsed();
        assert_int_equal(json_array_size(array), count / 2);
        for (size_t i = 0; i < count / 2; i++) {
            assert_int_equal(json_integer_value(json_array_get(array, i)),
                             cells[i] == TM_UNSEEN ? -1 : cells[i]);
        }
    }
}

TEST(every_refusal_by_play_is_a_problem_that_explains_itself) {
    for (enum play_result result = PLAY_OK + 1; result < PLAY_WAIT; result++) {
        put_problem(&out, NULL, problem_of(&(struct problem){0}, result));
        int status = 0;
        const char *word = NULL;
        const char *detail = NULL;
        assert_int_equal(json_unpack(parsed(), "{si ss ss ss}", "status", &status, "title", &word,
                                     "code", &word, "detail", &detail),
                         0);
        assert_in_range(status, 400, 503);
        assert_int_equal(detail[strlen(detail) - 1], '.');
    }
}

TEST(a_problem_is_json_even_if_it_quotes_bad_bytes_or_cuts_a_character) {
    char text[2000] = "\xff\xc3";
    for (char *end = text + 2; end < text + sizeof text - 5;) {
        end = stpcpy(end, "\U0001f422");
    }
    put_problem(&out, NULL, problem_set(&(struct problem){0}, UNKNOWN_FIELD, text, "%s", text));
    assert_memory_equal(json_string_value(json_object_get(parsed(), "field")), "??\U0001f422", 6);
}

#define IN_SCOPE(test) cmocka_unit_test_setup_teardown(test, begin, end)

int main(void) {
    json_arena_setup();
    const struct CMUnitTest tests[] = {
        IN_SCOPE(integers_of_every_length_and_sign_come_back),
        IN_SCOPE(a_reward_has_no_digit_more_than_it_needs),
        IN_SCOPE(any_reward_parses_as_the_nearest_double),
        IN_SCOPE(containers_close_rightly_whether_empty_or_nested),
        IN_SCOPE(what_is_absent_is_null),
        IN_SCOPE(a_users_text_stays_text_and_on_one_line),
        IN_SCOPE(printable_text_comes_back_with_its_lines_and_quotes),
        IN_SCOPE(grids_of_every_length_come_back_with_or_without_fog),
        IN_SCOPE(every_refusal_by_play_is_a_problem_that_explains_itself),
        IN_SCOPE(a_problem_is_json_even_if_it_quotes_bad_bytes_or_cuts_a_character),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
