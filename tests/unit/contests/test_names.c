// Names, keys and secrets.
#include "../core/fixtures.h"
#include "contests/keys.h"
#include "contests/names.h"

static enum name_fault fault_of(const char *text) {
    return name_parse(&(struct name){""}, text, strlen(text));
}

static bool are_one_name(const char *a, const char *b) {
    char *first = name_fold(a);
    char *second = name_fold(b);
    bool same = strcmp(first, second) == 0;
    free(first);
    free(second);
    return same;
}

TEST(a_name_is_trimmed_of_any_space_and_a_byte_order_mark) {
    static const char text[] = "\ufeff \t\u00a0Team  Zo\u00eb\u3000\r\n";
    struct name name;
    assert_int_equal(name_parse(&name, text, strlen(text)), NAME_FINE);
    assert_string_equal(name.text, "Team  Zo\u00eb");
}

TEST(a_names_length_is_counted_in_characters) {
    static const char turtle[] = "\U0001f422";
    char text[2 * NAME_SIZE];
    char *end = text;
    for (int i = 0; i < MAX_NAME_CHARACTERS; i++) {
        end = stpcpy(end, turtle);
    }
    assert_int_equal(fault_of(text), NAME_FINE);
    stpcpy(end, "x");
    assert_int_equal(fault_of(text), NAME_TOO_LONG);
}

TEST(each_fault_of_a_name_is_told_apart) {
    assert_int_equal(fault_of(""), NAME_BLANK);
    assert_int_equal(fault_of(" \u200b\u3164 "), NAME_BLANK);
    assert_int_equal(fault_of("caf\xe9"), NAME_NOT_UTF8);
    assert_int_equal(fault_of("\xed\xa0\x80"), NAME_NOT_UTF8);
    assert_int_equal(name_parse(&(struct name){""}, "a\0b", 3), NAME_NOT_UTF8);
    assert_int_equal(fault_of("a\tb"), NAME_HAS_CONTROL);
    assert_int_equal(fault_of("a\u2028b"), NAME_HAS_CONTROL);
    assert_int_equal(fault_of("a\u202eb\u202c"), NAME_HAS_CONTROL);
}

TEST(names_that_look_alike_are_one_name) {
    assert_true(are_one_name("Stra\u00dfe", "STRASSE"));
    assert_true(are_one_name("Zo\u00eb", "zoe\u0308"));
    assert_true(are_one_name("\uff32ed", "red"));
    assert_true(are_one_name("red \u00a0 team", "red team"));
    assert_true(are_one_name("r\u200bed \u200d", "red"));
    assert_false(are_one_name("red team", "redteam"));
    assert_false(are_one_name("Zo\u00eb", "Zoe"));
}

TEST(a_secret_is_exactly_32_hex_digits_in_either_case) {
    struct secret secret;
    char text[SECRET_TEXT_SIZE];
    assert_true(secret_parse(&secret, "000102030405060708090A0B0c0d0e0F"));
    secret_format(text, &secret);
    assert_string_equal(text, "000102030405060708090a0b0c0d0e0f");
    assert_false(secret_parse(&secret, "000102030405060708090a0b0c0d0e"));
    assert_false(secret_parse(&secret, "000102030405060708090a0b0c0d0e  "));
    assert_false(secret_parse(&secret, "000102030405060708090a0b0c0d0e0g"));
    assert_false(secret_parse(&secret, "000102030405060708090a0b0c0d0e0f10"));
}

// The numbers come from Python's hmac module.
TEST(a_secret_gives_the_same_seeds_in_every_release) {
    const struct secret secret = {{1, 2, 3}};
    assert_int_equal(secret_maze_seed(&secret, 0), UINT64_C(7424618485577055));
    assert_int_equal(secret_maze_seed(&secret, 99), UINT64_C(6006442219003253));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_name_is_trimmed_of_any_space_and_a_byte_order_mark),
        cmocka_unit_test(a_names_length_is_counted_in_characters),
        cmocka_unit_test(each_fault_of_a_name_is_told_apart),
        cmocka_unit_test(names_that_look_alike_are_one_name),
        cmocka_unit_test(a_secret_is_exactly_32_hex_digits_in_either_case),
        cmocka_unit_test(a_secret_gives_the_same_seeds_in_every_release),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
