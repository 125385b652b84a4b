// Number matrices, in lines and in brackets.
#include "test_read_support.h"

// With three gaps in its border, so that it needs no `wall`.
#define MATRIX "S#../..../#.#G"

static void any_separator_or_none_splits_the_cells(void **state) {
    (void)state;
    static const char *const texts[] = {
        "1 0 1 1\n1 1 1 1\n0 1 0 1",
        "1,0,1,1\n1,1,1,1\n0,1,0,1",
        "1;0;1;1\n1;1;1;1\n0;1;0;1",
        "1\t0\t1\t1\n1\t1\t1\t1\n0\t1\t0\t1",
        "1011\n1111\n0101",
        "１,０,１,１\n1,1,1,1\n0,1,0,1",
        "1, 0, 1, 1,\n1, 1, 1, 1,\n0, 1, 0, 1,",
        "  1   0  1 1\n1 1 1 1\n 0 1 0 1 ",
        "1\u00A00\u00A01\u00A01\n1 1 1 1\n0 1 0 1",
        "1,\u00A00,1,1\u00A0\n1,1,1,1\n0,1,0,1",
        "| 1 | 0 | 1 | 1 |\n|---|---|---|---|\n| 1 | 1 | 1 | 1 |\n| 0 | 1 | 0 | 1 |",
        ",,,,,\n,1,0,1,1,\n,1,1,1,1,\n,0,1,0,1,\n,,,,,",
        "\"1,0,1,1\"\n\"1,1,1,1\"\n\"0,1,0,1\"",
    };
    for (size_t i = 0; i < COUNT(texts); i++) {
        tm_reading reading = assert_reads(texts[i], MATRIX);
        assert_string_equal(reading.format, "matrix");
        assert_string_equal(reading.wall, "0");
    }
}

static void arrays_are_read_as_many_languages_write_them(void **state) {
    (void)state;
    static const char *const texts[] = {
        "[[1,0,1,1],[1,1,1,1],[0,1,0,1]]",
        "[\"1011\", \"1111\", \"0101\"]",
        "[\n[\n1,\n0,\n1,\n1\n],\n[1,1,1,1],[0,1,0,1]\n]",
        "[[ True False True True]\n [ True True True True]\n [False True False True]]",
        "tensor([[1., 0., 1., 1.], [1., 1., 1., 1.], [0., 1., 0., 1.]], device='cuda:0')",
        "np.array([[1, 0, 1, 1], [1, 1, 1, 1], [0, 1, 0, 1]], np.int8)",
        "[array([1, 0, 1, 1]), array([1, 1, 1, 1]), array([0, 1, 0, 1])]",
        "let m = vec![vec![1, 0, 1, 1], vec![1, 1, 1, 1], vec![0, 1, 0, 1]];",
        "float m[][4] = {{1.0f, 0, 1, 1}, /* ] */ {1, 1, 1, 1}, {0, 1, 0, 1}};",
        "(3, 4)\n[[1 0 1 1]\n [1 1 1 1]\n [0 1 0 1]]",
        "m = [1 0 1 1;\n     1 1 1 1;\n     0 1 0 1];",
        "[[1, 0, # it's [a wall]\n 1, 1], [1, 1, 1, 1], [0, 1, 0, 1]]",
        "[[\"1\",\"0\",\"1\",\"1\"],[\"1\",\"1\",\"1\",\"1\"],[\"0\",\"1\",\"0\",\"1\"]]",
    };
    for (size_t i = 0; i < COUNT(texts); i++) {
        assert_reads(texts[i], MATRIX);
    }
}

static void an_array_that_numpy_shortened_is_refused(void **state) {
    (void)state;
    assert_invalid("[[1 0 ... 1 1]\n [1 1 ... 0 1]]", 1, 7, "left out");
    assert_invalid("[[1 0 1]\n [1 1 1]\n ...\n [0 1 1]]", 3, 2, "left out");
}

static void a_broken_array_is_refused_rather_than_read_in_part(void **state) {
    (void)state;
    assert_invalid("[[1,0],\n[1,1],\n[1,", 3, 2, "in no row");
    assert_invalid("[[1,0],\n[1,1],", 2, 7, "not closed");
    assert_invalid("[[1,0],null,[1,1]]", 1, 8, "'null' is in no row");
    assert_invalid("[[1,0],[],[1,1]]", 1, 9, "length is 0");
    assert_invalid("[[1,0],[1,1]],[0,1]]", 1, 16, "last bracket");
    assert_invalid("[[1,0]*2,[1,1]*2]", 1, 7, "'*'");
    assert_invalid("[[[1,0],[1,1]],[[1,0],[1,1]]]", 1, 18, "not in the same list");
    assert_invalid("[[[[[[[[[[[[[[[[[[[[1,0]", 1, 25, "not closed");
    assert_invalid("[[1,0],[1,1],=[0,1]]", 1, 14, "'='");
    assert_invalid("['S.', '..'], '.G']", 1, 16, "last bracket");
    assert_asks("a = [[1,0],[1,1]]\nb = [[1,1],[0,1]]", 2, 7, "second array");
}

static void with_2_and_3_for_the_ends_1_is_the_wall_unless_told_otherwise(void **state) {
    (void)state;
    assert_string_equal(assert_reads("2 1 3\n0 0 0", "S#G/...").wall, "1");
    assert_reads_with(WITH(.wall = TM_WALL_USUALLY_0), "2 1 3\n0 0 0", "S#G/...");
    assert_string_equal(
        assert_reads_with(WITH(.wall = TM_WALL_IS_0), "2 1 3\n0 0 0", "S.G/###").wall, "0");
}

static void a_matrix_that_suggests_1_is_the_wall_is_ambiguous(void **state) {
    (void)state;
    static const char *const texts[] = {"0 1 0\n0 1 0\n0 0 1", "1 0 0\n1 0 0\n1 1 0",
                                        "1 0 1\n1 0 1\n1 0 1", "1 1 1\n1 0 1\n1 1 1",
                                        "S 1 0\n0 0 G"};
    for (size_t i = 0; i < COUNT(texts); i++) {
        assert_ambiguous(texts[i], "wall=0");
        assert_ambiguous(texts[i], "wall=1");
    }
    assert_refused(WITH(.start = AT(0, 1)), "1011\n1111\n0101", TM_READ_AMBIGUOUS, "wall=1");
}

static void naming_the_wall_settles_the_matter(void **state) {
    (void)state;
    assert_reads_with(WITH(.wall = TM_WALL_IS_1), "0 1\n0 0", "S#/.G");
    assert_reads_with(WITH(.wall = TM_WALL_IS_0), "1 0\n1 1", "S#/.G");
    assert_reads_with(WITH(.wall = TM_WALL_USUALLY_0), "1 0\n1 1", "S#/.G");
    assert_reads_with(WITH(.wall = TM_WALL_IS_1), "S 1 0\n0 0 G", "S#./..G");
}

static void a_2_with_no_3_could_be_either_end(void **state) {
    (void)state;
    assert_ambiguous("0 1 0\n0 0 2", "'2' stands for");
    assert_reads_with(WITH(.target = AT(0, 0)), "0 1 0\n0 0 2", "G#./..S");
}

static void a_value_that_is_no_cell_is_named_with_its_place(void **state) {
    (void)state;
    assert_asks("1 0 1\n1 0.5 1\n1 1 1", 2, 3, "'0.5' stands for");
    assert_asks("1,0,1\n1,1,1\n1,17,1", 3, 3, "'17' stands for");
    assert_asks("1,0,1\n1,,1\n1,1,1", 2, 3, "'space'");
    assert_asks("1 0 1\n1 1e+01 1", 2, 3, "'1e+01'");
    assert_invalid("101\n1 01\n111", 2, 4, "length is 4");
}

static void a_faulty_first_or_last_row_is_not_taken_for_a_title(void **state) {
    (void)state;
    assert_asks("1,NA,1,1\n1,1,1,1\n0,1,0,1", 1, 3, "'NA'");
    assert_invalid("#N/A,0,1,1\n1,1,1,1\n0,1,0,1", 1, 1, "'#N/A'");
    assert_asks("1 0 0 1\n1 0 0 1\n1 0 0 1\n-1 -1 -1 -1", 4, 1, "'-1'");
    assert_invalid("1 0 1\n1 1 1 1\n0 1 0 1", 1, 6, "length is 3, but another's is 4");
    assert_asks("0 1\n0 1 1\n1 1 0", 1, 1, "neither a row");
    assert_asks("101\n1111\n0101", 1, 1, "neither a row");
    assert_asks("1011\n1111\n1", 3, 1, "neither a row");
    assert_invalid("0 1 2\n0 0 0 0\n1 1 0 3", 1, 6, "length is 3");
}

static void a_size_line_is_checked_and_left_out(void **state) {
    (void)state;
    assert_reads("3 4\n1011\n1111\n0101", MATRIX);
    assert_reads("4,3\n1,0,1,1\n1,1,1,1\n0,1,0,1", MATRIX);
    assert_reads("3\n4\n1 0 1 1\n1 1 1 1\n0 1 0 1", MATRIX);
    assert_reads("2 3\n1 0 0\n0 0 1", "S##/##G");
    assert_reads("3 2\n2 1\n0 0\n1 3", "S#/../#G");
    assert_asks("6 9\n1 0 1 1\n1 1 1 1\n0 1 0 1", 1, 1, "is 3 by 4");
}

static void a_line_that_could_be_a_heading_or_a_row_is_ambiguous(void **state) {
    (void)state;
    assert_ambiguous("2 3\n1 0\n1 1\n0 1", "a heading, or a row");
    assert_ambiguous("0,1,2,3\n1,0,1,1\n1,1,1,1", "a heading, or a row");
    assert_reads("11\n32", "##/GS");
    assert_reads("003\n200\n010", "..G/S../.#.");
    assert_reads("2 3\n0 0", "SG/..");
    assert_reads("0,1,2\n0,0,3", ".#S/..G");
}

static void the_labels_of_a_table_are_left_out(void **state) {
    (void)state;
    assert_reads(",0,1,2,3\n0,1,0,1,1\n1,1,1,1,1\n2,0,1,0,1", MATRIX);
    assert_reads(
        "   0  1  2  3\n0  1  0  1  1\n1  1  1  1  1\n2  0  1  0  1\n\n[3 rows x 4 columns]",
        MATRIX);
    assert_reads("A,B,C,D\n1,0,1,1\n1,1,1,1\n0,1,0,1", MATRIX);
    assert_reads("0,1,2,3,4\n1,0,0,0,1\n1,1,1,1,1", "S###./....G");
    assert_reads("row,x,y\n1,1,0\n2,1,0\n3,1,0\n4,1,1\n5,0,1", "S#/.#/.#/../#G");
}

static void comments_among_numbers_are_left_out(void **state) {
    (void)state;
    assert_reads(
        "####\n# 3 by 4\n1 0 1 1  # top, it's = 1\n% 1 1 1 1\n1 1 1 1\n// 0\n0 1 0 1\n# end",
        MATRIX);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_separator_or_none_splits_the_cells),
        cmocka_unit_test(arrays_are_read_as_many_languages_write_them),
        cmocka_unit_test(an_array_that_numpy_shortened_is_refused),
        cmocka_unit_test(a_broken_array_is_refused_rather_than_read_in_part),
        cmocka_unit_test(with_2_and_3_for_the_ends_1_is_the_wall_unless_told_otherwise),
        cmocka_unit_test(a_matrix_that_suggests_1_is_the_wall_is_ambiguous),
        cmocka_unit_test(naming_the_wall_settles_the_matter),
        cmocka_unit_test(a_2_with_no_3_could_be_either_end),
        cmocka_unit_test(a_value_that_is_no_cell_is_named_with_its_place),
        cmocka_unit_test(a_faulty_first_or_last_row_is_not_taken_for_a_title),
        cmocka_unit_test(a_size_line_is_checked_and_left_out),
        cmocka_unit_test(a_line_that_could_be_a_heading_or_a_row_is_ambiguous),
        cmocka_unit_test(the_labels_of_a_table_are_left_out),
        cmocka_unit_test(comments_among_numbers_are_left_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
