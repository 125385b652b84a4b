// The store by itself: opening it, and records to put in it.
#ifndef TESTS_STORE_RECORDS_H
#define TESTS_STORE_RECORDS_H

#include "scratch.h"
#include "store/open.h"

// Initialises a struct bytes.
#define BYTES(text)                                                                                \
    { text, sizeof(text) - 1 }

// Every table of the present format in turn, and then NULL.
const struct table *nth_table(size_t index);

// Opens and acquires the file, or returns NULL. Unless `read` is NULL, it is emptied and given a
// line for each game, then for each part, then for each chunk in the log.
struct store *open_store(const struct scratch *scratch, struct buffer *read);
void await_store(struct store *store);
// Releases and closes.
void close_store(struct store *store);

// Each adds the line that open_store gives.
void list_record(struct buffer *lines, const struct table *table, const void *record);
void list_chunk(struct buffer *lines, const struct history_chunk *chunk, bool is_part);

extern const struct game_record sample_game;
extern const struct history_chunk sample_chunk;

// Gives each member a value of its own. `record` has MAX_RECORD_SIZE bytes.
void invent_record(const struct table *table, void *record);
// Stores the samples, the chunk both as a part and in the log, and a row in every other table.
void store_samples(const struct scratch *scratch);

#endif
