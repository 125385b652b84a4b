// One reader for JSON and for pairs. In these tables ' stands for ".
#include "ops/batch.h"
#include "reading.h"

#include <stdio.h>

#define ACT "/api/games/{id}/act"
#define RESET "/api/games/{id}/reset"
#define GAMES "/api/games"
#define BATCH "/api/batch"
#define CONTESTS "/api/contests"
#define AN_ID "0f8fad5b-d9cb-469f-a165-70867728950e"
#define NO_ID "00000000-0000-0000-0000-000000000000"

static struct problem problem;

static struct buffer read_from(const char *route, const char *query, const char *body) {
    char *quoted = strdup(body);
    for (char *quote = quoted; (quote = strchr(quote, '\''));) {
        *quote = '"';
    }
    struct buffer text =
        read_as_text(fields_of_route(route), query, quoted, strlen(quoted), &problem);
    free(quoted);
    return text;
}

static void assert_reads(const char *route, const char *query, const char *body, const char *as) {
    struct buffer text = read_from(route, query, body);
    if (text.failed) {
        fail_msg("%s%s was refused: %s", query, body, problem.detail);
    }
    struct buffer wanted = {0};
    buffer_put(&wanted, as);
    assert_same_text(&text, &wanted);
    buffer_free(&text);
    buffer_free(&wanted);
}

static void assert_refused(const char *route, const char *query, const char *body,
                           enum problem_code code, const char *field) {
    if (!read_from(route, query, body).failed) {
        fail_msg("%s%s was taken", query, body);
    }
    assert_string_equal(problem.field, field);
    assert_int_equal(problem.code, code);
}

TEST(json_and_pairs_in_the_body_or_the_query_read_alike) {
    static const struct {
        const char *route, *json, *pairs, *wanted;
    } cases[] = {
        {ACT, "{'action': 'DOWN', 'turn': 5.0}", "turn=5&action=d", "action=3;turn=5;"},
        {ACT, "{'action': 0, 'observe': false}", "action=Left&observe=FALSE",
         "action=0;observe=0;"},
        {ACT, "{'actions': ['up', 2, 'l']}", "actions=URl", "actions=1,2,0,;"},
        {ACT, "{'actions': 'D D,R'}", "actions=3,down,+2", "actions=3,3,2,;"},
        {ACT, "{'actions': 'down', 'turn': null}", "&actions=down&", "actions=3,;"},
        {ACT, "{'actions': 'down right,Up'}", "actions=south+east%0An", "actions=3,2,1,;"},
        {ACT, "{'actions': ['W', 'North', 'e']}", "actions=WN+2.0", "actions=0,1,2,;"},
        {RESET, "{'start': [2047, 0]}", "start=2047%2C0", "start=2047:0;"},
        {RESET, "{'start': 'Random'}", "start=random", "start=random;"},
        {GAMES, "{'seed': 9007199254740991}", "seed=9007199254740991", "seed=9007199254740991;"},
        {GAMES, "{'density': 5.6e-1}", "density=.56", "density=560000;"},
        {GAMES, "{'rewards': {'wall': -0.25, 'step': 0.30000000000000004}}",
         "rewards.wall=-0.25&rewards.step=0.3", "rewards.wall=-2500;rewards.step=3000;"},
        {GAMES, "{'maze': [[1, 0], [1, 1]]}", "maze=10%0A11%0A", "maze=10\n11\n;"},
        {GAMES, "{'maze': ['S#', '.G']}", "maze=[%22S%23%22,%22.G%22]", "maze=S#\n.G\n;"},
        {BATCH, "{'ids': ['" AN_ID "', 'x'], 'turns': [7, 0]}", "ids=" AN_ID ",x&turns=7,0",
         "ids=" AN_ID "," NO_ID ",;turns=7,0,;"},
        {CONTESTS, "{'game': {'rows': 9, 'rewards': {'wall': -1}}}",
         "game.rows=9&game.rewards.wall=-1", "game.rows=9;game.rewards.wall=-10000;"},
        {CONTESTS, "{'entrants': [' 007', 'Zo\\u00eb']}", "entrants=007,+Zo%C3%AB",
         "entrants=<007>,<Zo\u00eb>,;"},
        {CONTESTS, "{'closesAt': '1970-01-01T02:00:01+02:00'}",
         "closesAt=1970-01-01T02:00:01+02:00", "closesAt=1000;"},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        assert_reads(cases[i].route, "", cases[i].json, cases[i].wanted);
        assert_reads(cases[i].route, "", cases[i].pairs, cases[i].wanted);
        assert_reads(cases[i].route, cases[i].pairs, "", cases[i].wanted);
    }
}

TEST(a_bad_value_is_refused_by_its_name_in_either_form) {
    static const struct {
        const char *route, *json, *pairs, *field;
    } cases[] = {
        {ACT, "{'action': 4}", "action=4", "action"},
        {ACT, "{'action': 4294967297}", "action=4294967297", "action"},
        {ACT, "{'action': 'up\\u0000'}", "action=up%00", "action"},
        {ACT, "{'actions': []}", "actions=", "actions"},
        {ACT, "{'actions': 'DDX'}", "actions=0,1,9", "actions"},
        {ACT, "{'actions': 'dwn'}", "actions=down+rihgt", "actions"},
        {GAMES, "{'tiles': ['S.', 7]}", "tiles=S.,,.G", "tiles"},
        {GAMES, "{'generator': 1}", "generator=1", "generator"},
        {GAMES, "{'minReward': 'never'}", "minReward=true", "minReward"},
        {ACT, "{'turn': 1.5}", "turn=-1", "turn"},
        {ACT, "{'turn': 99999999999999999999}", "turn=1e999", "turn"},
        {ACT, "{'observe': 'maybe'}", "observe", "observe"},
        {RESET, "{'start': [1, 2, 3]}", "start=1", "start"},
        {GAMES, "{'start': 'random'}", "start=0,2048", "start"},
        {GAMES, "{'seed': 9007199254740992}", "seed=9007199254740992", "seed"},
        {GAMES, "{'density': 1.01}", "density=nan", "density"},
        {GAMES, "{'rewards': -1}", "rewards=-1", "rewards"},
        {GAMES, "{'rewards': {'wall': 0.00001}}", "rewards.wall=1000.0001", "rewards.wall"},
        {CONTESTS, "{'game': {'rows': 1}}", "game.rows=2049", "game.rows"},
        {CONTESTS, "{'name': 'a\\nb'}", "name=%FF", "name"},
        {CONTESTS, "{'entrants': ['a', ' ']}", "entrants=a,,b", "entrants"},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        assert_refused(cases[i].route, "", cases[i].json, INVALID_FIELD, cases[i].field);
        assert_refused(cases[i].route, cases[i].pairs, "", INVALID_FIELD, cases[i].field);
    }
}

TEST(the_query_and_the_body_add_up_but_may_not_repeat_each_other) {
    assert_reads(ACT, "turn=1", "{'action': 2}", "action=2;turn=1;");
    assert_refused(ACT, "actions=D", "{'actions': 'D'}", INVALID_FIELD, "actions");
    assert_refused(GAMES, "", "{'rewards.wall': 0, 'rewards': {'wall': 0}}", INVALID_FIELD,
                   "rewards.wall");
}

TEST(an_unknown_field_is_named_beside_the_known_ones) {
    assert_refused(GAMES, "", "{'rewards': {'walls': 0}}", UNKNOWN_FIELD, "rewards.walls");
    assert_refused(GAMES, "game.rows=8", "", UNKNOWN_FIELD, "game.rows");
    assert_refused(CONTESTS, "", "rows=8", UNKNOWN_FIELD, "rows");
    assert_non_null(strstr(problem.detail, "game.rows"));
    assert_non_null(strstr(problem.detail, "game.rewards.step,"));
}

TEST(a_body_as_an_editor_saves_it_reads_the_same) {
    assert_reads(ACT, "", "\ufeff\r\n {'action': 1}\r\n", "action=1;");
    assert_reads(ACT, "", "\ufeffaction=1\r\n", "action=1;");
    assert_reads(ACT, "", "\r\n", "");
}

TEST(a_malformed_body_is_refused_with_its_place) {
    assert_refused(ACT, "", "[1]", MALFORMED_BODY, "");
    assert_refused(ACT, "", "go down", MALFORMED_BODY, "");
    assert_refused(ACT, "", "{'action': 1,\n}", MALFORMED_BODY, "");
    assert_int_equal(problem.line, 2);
    assert_int_equal(problem.column, 1);
}

TEST(a_matrix_reads_the_same_however_it_is_spaced) {
    static const char wanted[] = "maze=101\n110\n;";
    assert_reads(GAMES, "", "{'maze':[[1,0,1],[1,1,0]]}", wanted);
    assert_reads(GAMES, "", "{'maze' :\n[ [\n1,\t0.0 ,1\r\n],[1e0,1,0.00] ] }", wanted);
    assert_reads(GAMES, "", "{'maze': [[1, 0, 1], '110'], 'start': [0, 0]}",
                 "maze=101\n110\n;start=0:0;");
    assert_refused(GAMES, "", "{'maze': [[1, 0], [1, 10]]}", INVALID_MAZE, "maze");
    assert_refused(CONTESTS, "", "{'game': {'maze': [[1], [1]]}, 'entrants': [[1, 0]]}",
                   INVALID_FIELD, "entrants");
}

// jansson reads a shortened copy, so this holds it to the same text with the rows under another
// name.
TEST(a_fault_in_or_after_a_matrix_has_its_true_place) {
    static const char *const texts[] = {
        "[[1, 0, 1], [1, 1, 0]] x}",
        "[[1,\n0,\n 1], [1,1] [1]]}",
        "[[1, 0], [1, 1,]]}",
        "[[1, 0], [1, 01]]}",
        "[[1.0\n], [1 1]]}",
        "[[1, 0], [1, 1",
        "[[\n1],[\n1],[\n1],[\n1],[\n1],[\n1],[\n1],[\n1],[\n1],[\n1]] x}",
    };
    for (size_t i = 0; i < COUNT(texts); i++) {
        char body[80];
        snprintf(body, sizeof body, "{'haze': %s", texts[i]);
        assert_refused(GAMES, "", body, MALFORMED_BODY, "");
        struct problem plain = problem;
        body[2] = 'm';
        assert_refused(GAMES, "", body, MALFORMED_BODY, "");
        assert_int_equal(problem.line, plain.line);
        assert_int_equal(problem.column, plain.column);
    }
}

TEST(nesting_is_limited_and_brackets_in_strings_do_not_count) {
    assert_refused(ACT, "", "{'action': [[[[[[[0]]]]]]]}", INVALID_FIELD, "action");
    assert_refused(ACT, "", "{'action': [[[[[[[[0]]]]]]]]}", MALFORMED_BODY, "");
    assert_reads(CONTESTS, "", "{'name': '\\'[[[[[[[[[\\\\'}", "name=<\"[[[[[[[[[\\>,;");
}

TEST(a_list_may_reach_its_limit_but_not_pass_it) {
    struct buffer body = {0};
    buffer_put(&body, "ids=x");
    for (int i = 1; i < MAX_BATCH; i++) {
        buffer_put(&body, ",x");
    }
    struct buffer text = read_as_text(fields_of_route(BATCH), "", body.data, body.length, &problem);
    assert_false(text.failed);
    buffer_put(&body, ",x");
    assert_true(read_as_text(fields_of_route(BATCH), "", body.data, body.length, &problem).failed);
    assert_int_equal(problem.code, TOO_LARGE);
    buffer_free(&text);
    buffer_free(&body);
}

TEST(a_body_that_comes_again_is_read_for_its_own_route_and_query) {
    for (int round = 0; round < 3; round++) {
        assert_reads(ACT, "turn=4", "{'action': 1}", "action=1;turn=4;");
        assert_reads(ACT, "", "{'action': 1}", "action=1;");
        assert_reads(ACT, "", "{'action': 2}", "action=2;");
        assert_refused(ACT, "action=1", "{'action': 1}", INVALID_FIELD, "action");
        assert_refused(RESET, "", "{'action': 1}", UNKNOWN_FIELD, "action");
        assert_refused(ACT, "", "{'action': 4}", INVALID_FIELD, "action");
        assert_reads(CONTESTS, "", "{'name': 'Heat'}", "name=<Heat>,;");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(json_and_pairs_in_the_body_or_the_query_read_alike),
        cmocka_unit_test(a_bad_value_is_refused_by_its_name_in_either_form),
        cmocka_unit_test(the_query_and_the_body_add_up_but_may_not_repeat_each_other),
        cmocka_unit_test(a_body_that_comes_again_is_read_for_its_own_route_and_query),
        cmocka_unit_test(an_unknown_field_is_named_beside_the_known_ones),
        cmocka_unit_test(a_body_as_an_editor_saves_it_reads_the_same),
        cmocka_unit_test(a_malformed_body_is_refused_with_its_place),
        cmocka_unit_test(a_matrix_reads_the_same_however_it_is_spaced),
        cmocka_unit_test(a_fault_in_or_after_a_matrix_has_its_true_place),
        cmocka_unit_test(nesting_is_limited_and_brackets_in_strings_do_not_count),
        cmocka_unit_test(a_list_may_reach_its_limit_but_not_pass_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
