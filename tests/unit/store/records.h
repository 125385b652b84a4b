// The store by itself: opening it, and records to put in it.
#ifndef TESTS_STORE_RECORDS_H
#define TESTS_STORE_RECORDS_H

#include "scratch.h"
#include "store/store.h"

// Initialises a struct bytes.
#define BYTES(text)                                                                                \
    { text, sizeof(text) - 1 }

// Opens and acquires the file, or returns NULL. Unless `read` is NULL, it is emptied and given a
// line for each record in the file.
struct store *open_store(const struct scratch *scratch, struct buffer *read);
void await_store(struct store *store);
// Releases and closes.
void close_store(struct store *store);

// Each adds the line that open_store gives for the record.
void list_game(struct buffer *lines, const struct game_record *record);
void list_contest(struct buffer *lines, const struct contest_record *record);
void list_entrant(struct buffer *lines, const struct entrant_record *record);
void list_stretch(struct buffer *lines, const struct stretch_record *record, bool folded);

// Records that play can restore: a contest of two 3x3 mazes, its first entrant, a game outside it
// on an open 3x3 grid, and that game's first move.
extern const struct contest_record sample_contest;
extern const struct entrant_record sample_entrant;
extern const struct game_record sample_game;
extern const struct stretch_record sample_stretch;

// Stores the samples, the stretch both folded and logged.
void store_samples(const struct scratch *scratch);

#endif
