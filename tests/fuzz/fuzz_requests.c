// Plays any bytes as a script of requests, to a new server that keeps its games in memory.
#include "../unit/rest/script.h"
#include "fuzz.h"

// Refuses mazes past about 100 by 100 before any work is done on them.
enum { MEMORY_LIMIT = 64 * 1024 };

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    server_begin(NULL, MEMORY_LIMIT);
    play_script((const char *)data, size, false);
    server_end();
    return 0;
}
