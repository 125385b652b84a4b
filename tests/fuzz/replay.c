// Runs a fuzz target on each file in a folder, as a test named after the file.
#include "../unit/store/scratch.h"
#include "fuzz.h"

#include <glob.h>
#include <stdio.h>
#include <unistd.h>

static void replay(void **path) {
    struct buffer input = read_whole(*path);
    assert_non_null(input.data);
    // With no room after it, so that a sanitizer sees any read past its end.
    input.data = realloc(input.data, input.length > 0 ? input.length : 1);
    LLVMFuzzerTestOneInput((const uint8_t *)input.data, input.length);
    buffer_free(&input);
}

int main(int argc, char **argv) {
    glob_t files;
    if (argc != 2 || chdir(argv[1]) != 0 || glob("*", 0, NULL, &files) != 0) {
        fprintf(stderr, "usage: %s FOLDER_OF_INPUTS\n", argv[0]);
        return EXIT_FAILURE;
    }
    struct CMUnitTest *tests = calloc(files.gl_pathc, sizeof *tests);
    for (size_t i = 0; i < files.gl_pathc; i++) {
        char *path = files.gl_pathv[i];
        tests[i] = (struct CMUnitTest){.name = path, .test_func = replay, .initial_state = path};
    }
    int failures = _cmocka_run_group_tests(argv[1], tests, files.gl_pathc, NULL, NULL);
    free(tests);
    globfree(&files);
    return failures;
}
