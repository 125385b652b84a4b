#include "contests/sheet.h"

#include "contests/names.h"
#include "contests/ranking.h"
#include "games/room.h"

#include <stdlib.h>
#include <utlist.h>

enum {
    // With a name in two forms, a reference, and a share of the tables.
    ENTRANT_BYTES = sizeof(struct entrant) + sizeof(struct token) + 2 * NAME_SIZE,
    EMPTY_SHEET_BYTES = sizeof(struct sheet) + 3 * (sizeof(UT_hash_table) + 512),
};

static size_t course_bytes(const struct course *course) {
    size_t bytes = 0;
    for (int32_t i = 0; i < course->count; i++) {
        const tm_grid *grid = &course->specs[i].maze.grid;
        bytes += sizeof(tm_spec) + (grid->cells ? tm_grid_size(grid) : 0);
    }
    return bytes;
}

size_t sheet_footprint(const struct contest_terms *terms, const struct course *course,
                       size_t entrants) {
    size_t each = ENTRANT_BYTES + (size_t)slot_count(terms) * sizeof(struct run);
    return EMPTY_SHEET_BYTES + course_bytes(course) + entrants * each;
}

void sheet_adjust_charge(struct sheet *sheet, size_t before, size_t after) {
    sheet->charged += after - before;
    room_adjust_memory(sheet->play, sheet->contest->account, before, after);
}

bool sheet_open(struct play *play, struct contest *contest, struct course *course,
                const struct owner_type *as_owner) {
    struct sheet *sheet = malloc(sizeof *sheet);
    if (!sheet) {
        return false;
    }
    *sheet = (struct sheet){.as_owner.type = as_owner,
                            .course = *course,
                            .used_at = play->steady_now,
                            .play = play,
                            .contest = contest};
    *course = (struct course){0};
    for (int32_t maze = 0; maze < contest->terms.mazes; maze++) {
        sheet->forfeits[maze] = forfeit_of(course_spec(&sheet->course, maze));
        sheet->all_forfeits += sheet->forfeits[maze];
    }
    sheet_adjust_charge(sheet, 0, sheet_footprint(&contest->terms, &sheet->course, 0));
    DL_APPEND(contest_table(play)->sheets, sheet);
    contest->sheet = sheet;
    return true;
}

void sheet_close(struct play *play, struct contest *contest) {
    struct sheet *sheet = contest->sheet;
    while (sheet->ranked > 0) {
        entrant_free(sheet->ranking[sheet->ranked - 1]);
    }
    sheet_adjust_charge(sheet, sheet->charged, 0);
    DL_DELETE(contest_table(play)->sheets, sheet);
    course_free(&sheet->course);
    buffer_free(&sheet->cache.text);
    buffer_free(&sheet->cache.rows);
    free(sheet->ranking);
    free(sheet);
    contest->sheet = NULL;
}

void sheet_note_use(struct play *play, struct sheet *sheet) {
    sheet->used_at = play->steady_now;
    DL_DELETE(contest_table(play)->sheets, sheet);
    DL_APPEND(contest_table(play)->sheets, sheet);
}

struct token *token_insert(struct entrant *entrant, const struct key_hash *hash, int64_t nonce) {
    struct token *token = malloc(sizeof *token);
    if (!token) {
        return NULL;
    }
    *token = (struct token){.hash = *hash, .nonce = nonce, .entrant = entrant};
    HASH_ADD(by_hash, entrant->contest->sheet->tokens, hash, sizeof token->hash, token);
    if (!HASH_WAS_ADDED(token->by_hash)) {
        free(token);
        return NULL;
    }
    return token;
}

void token_free(struct token *token) {
    HASH_DELETE(by_hash, token->entrant->contest->sheet->tokens, token);
    free(token);
}

static bool reserve_place(struct sheet *sheet) {
    if (HASH_CNT(by_number, sheet->by_number) < sheet->ranking_capacity) {
        return true;
    }
    size_t capacity = 2 * sheet->ranking_capacity + 4;
    struct entrant **ranking = reallocarray(sheet->ranking, capacity, sizeof(struct entrant *));
    if (ranking) {
        sheet->ranking = ranking;
        sheet->ranking_capacity = capacity;
    }
    return ranking != NULL;
}

static bool add_to_tables(struct sheet *sheet, struct entrant *entrant) {
    HASH_ADD_KEYPTR(by_name, sheet->by_name, entrant->folded_name, strlen(entrant->folded_name),
                    entrant);
    HASH_ADD(by_number, sheet->by_number, number, sizeof entrant->number, entrant);
    return HASH_WAS_ADDED(entrant->by_name) && HASH_WAS_ADDED(entrant->by_number);
}

// Takes one that is only partly made, too.
static void take_apart(struct sheet *sheet, struct entrant *entrant) {
    if (HASH_WAS_ADDED(entrant->by_name)) {
        HASH_DELETE(by_name, sheet->by_name, entrant);
    }
    if (HASH_WAS_ADDED(entrant->by_number)) {
        HASH_DELETE(by_number, sheet->by_number, entrant);
    }
    if (entrant->token) {
        token_free(entrant->token);
    }
    free(entrant->runs);
    free(entrant->name);
    free(entrant->ref);
    free(entrant->folded_name);
    free(entrant);
}

struct entrant *entrant_insert(struct contest *contest, const struct entrant_details *details) {
    struct sheet *sheet = contest->sheet;
    struct entrant *entrant = reserve_place(sheet) ? malloc(sizeof *entrant) : NULL;
    if (!entrant) {
        return NULL;
    }
    bool has_ref = details->ref && *details->ref;
    *entrant = (struct entrant){
        .contest = contest,
        .number = details->number,
        .extension = details->extension,
        .name = strdup(details->name),
        .ref = has_ref ? strdup(details->ref) : NULL,
        .folded_name = name_fold(details->name),
    };
    // A roster is usually in alphabetical order, which would tell who is who.
    if (contest->terms.anonymous) {
        entrant->tiebreak = key_shuffle(&contest->host_key, details->number);
    }
    entrant->token = token_insert(entrant, &details->token, details->nonce);
    if (!entrant->token || !entrant->name || (has_ref && !entrant->ref) || !entrant->folded_name ||
        !add_to_tables(sheet, entrant)) {
        take_apart(sheet, entrant);
        return NULL;
    }
    ranking_add(entrant);
    sheet->next_number = details->number + 1;
    sheet_adjust_charge(sheet, 0, ENTRANT_BYTES);
    return entrant;
}

void entrant_free(struct entrant *entrant) {
    struct sheet *sheet = entrant->contest->sheet;
    if (!entrant->removed) {
        ranking_remove(entrant);
    }
    sheet->run_count -= (size_t)entrant->run_count;
    for (int32_t slot = 0; slot < entrant->run_count; slot++) {
        sheet->turns -= entrant->runs[slot].result.turns;
    }
    sheet_adjust_charge(sheet, ENTRANT_BYTES + (size_t)entrant->run_capacity * sizeof(struct run),
                        0);
    take_apart(sheet, entrant);
}

struct run *entrant_add_run(struct entrant *entrant) {
    struct sheet *sheet = entrant->contest->sheet;
    if (entrant->run_count == entrant->run_capacity) {
        size_t more = (size_t)entrant->contest->terms.mazes;
        struct run *runs =
            reallocarray(entrant->runs, (size_t)entrant->run_count + more, sizeof *runs);
        if (!runs) {
            return NULL;
        }
        entrant->runs = runs;
        entrant->run_capacity += (int32_t)more;
        sheet_adjust_charge(sheet, 0, more * sizeof *runs);
    }
    sheet->run_count++;
    entrant->runs[entrant->run_count++] = (struct run){0};
    return latest_run(entrant);
}

// The time that this takes depends on a hash of the key, and so tells nothing of any token.
struct token *sheet_find_token(const struct sheet *sheet, const struct key_hash *hash) {
    struct token *token = NULL;
    HASH_FIND(by_hash, sheet->tokens, hash, sizeof *hash, token);
    return token;
}

struct entrant *sheet_find_numbered(const struct sheet *sheet, int32_t number) {
    struct entrant *entrant = NULL;
    HASH_FIND(by_number, sheet->by_number, &number, sizeof number, entrant);
    return entrant;
}

struct entrant *sheet_find_named(const struct sheet *sheet, const char *folded_name) {
    struct entrant *entrant = NULL;
    HASH_FIND(by_name, sheet->by_name, folded_name, strlen(folded_name), entrant);
    return entrant;
}
