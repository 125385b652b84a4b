// Takes any bytes for a row of the log. Whatever unpacks must pack and unpack to the same.
#include "../unit/core/fixtures.h"
#include "fuzz.h"
#include "store/history_chunk.h"

static void check_round_trip(const struct history_chunk *chunk, size_t size_taken) {
    struct buffer packed = {0};
    history_chunk_pack(&packed, chunk);
    assert_true(packed.length <= size_taken);
    struct bytes rest = {packed.data, packed.length};
    struct history_chunk again = {0};
    assert_true(history_chunk_unpack(&rest, &again));
    assert_int_equal(rest.length, 0);
    assert_memory_equal(&again, chunk, offsetof(struct history_chunk, moves));
    assert_int_equal(again.moves.length, chunk->moves.length);
    assert_memory_equal(again.moves.data, chunk->moves.data, again.moves.length);
    buffer_free(&packed);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    for (struct bytes rest = {data, size};;) {
        size_t before = rest.length;
        struct history_chunk chunk = {0};
        if (!history_chunk_unpack(&rest, &chunk)) {
            return 0;
        }
        assert_true(rest.length < before);
        check_round_trip(&chunk, before - rest.length);
    }
}
