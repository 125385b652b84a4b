// Builds and frees a contest's sheet, and counts its memory. Nothing here is a change to commit.
#ifndef CONTESTS_SHEET_H
#define CONTESTS_SHEET_H

#include "contests/model.h"

// What a sheet holds when everyone has played every slot.
size_t sheet_footprint(const struct contest_terms *terms, const struct course *course,
                       size_t entrants);

// Gives the contest an empty sheet, which takes over the course. False if memory runs out.
bool sheet_open(struct play *play, struct contest *contest, struct course *course,
                const struct owner_type *as_owner);
void sheet_close(struct play *play, struct contest *contest);
void sheet_note_use(struct play *play, struct sheet *sheet);
void sheet_adjust_charge(struct sheet *sheet, size_t before, size_t after);

struct entrant_details {
    int32_t number;
    const char *name;
    const char *ref; // NULL or empty if there is none
    struct key_hash token;
    int64_t nonce;
    int64_t extension;
};

// NULL if memory runs out.
struct entrant *entrant_insert(struct contest *contest, const struct entrant_details *details);
void entrant_free(struct entrant *entrant);
// Adds a run that is all zeroes. NULL if memory runs out.
struct run *entrant_add_run(struct entrant *entrant);

// A token counts only while it is its entrant's `token`. NULL if memory runs out.
struct token *token_insert(struct entrant *entrant, const struct key_hash *hash, int64_t nonce);
void token_free(struct token *token);

// Each is NULL if there is none. They find what is removed or replaced until that is committed.
struct token *sheet_find_token(const struct sheet *sheet, const struct key_hash *hash);
struct entrant *sheet_find_numbered(const struct sheet *sheet, int32_t number);
struct entrant *sheet_find_named(const struct sheet *sheet, const char *folded_name);

#endif
