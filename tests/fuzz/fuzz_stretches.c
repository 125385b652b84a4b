// Takes any bytes for a row of the log. Whatever unpacks must pack and unpack to the same.
#include "../unit/core/fixtures.h"
#include "fuzz.h"
#include "store/internal.h"

static void check_round_trip(const struct stretch_record *stretch, size_t size_taken) {
    struct buffer packed = {0};
    stretch_pack(&packed, stretch);
    assert_true(packed.length <= size_taken);
    struct bytes rest = {packed.data, packed.length};
    struct stretch_record again = {0};
    assert_true(stretch_unpack(&rest, &again));
    assert_int_equal(rest.length, 0);
    assert_memory_equal(&again, stretch, offsetof(struct stretch_record, moves));
    assert_int_equal(again.moves.length, stretch->moves.length);
    assert_memory_equal(again.moves.data, stretch->moves.data, again.moves.length);
    buffer_free(&packed);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    for (struct bytes rest = {data, size};;) {
        size_t before = rest.length;
        struct stretch_record stretch = {0};
        if (!stretch_unpack(&rest, &stretch)) {
            return 0;
        }
        assert_true(rest.length < before);
        check_round_trip(&stretch, before - rest.length);
    }
}
