#include "store/migrate_contests_2.h"

#include "store/contest_tables.h"
#include "store/format_1.h"

static int count_entrants(struct migration *migration, int64_t contest, int64_t *count) {
    char sql[96];
    sqlite3_snprintf(sizeof sql, sql, "SELECT count(*) FROM entrants_1 WHERE contest = %lld",
                     (long long)contest);
    return query_integer(migration->database->db, sql, count);
}

static int convert_course(struct migration *migration, const struct contest_1 *old) {
    tm_recipe recipe = {.generator = (tm_generator)old->generator,
                        .density = (int32_t)old->density,
                        .loops = (int32_t)old->loops};
    int result = format_1_encode(&migration->scratch, &old->setup, 0, &recipe);
    struct course_record course = {
        .contest = old->number,
        .spec = {migration->scratch.data, migration->scratch.length},
    };
    return result ? result : database_put(migration->database, &courses_table, &course);
}

static int convert_contest(struct migration *migration, const void *record) {
    const struct contest_1 *old = record;
    struct contest_record contest = {
        .number = old->number,
        .id = old->id,
        .name = old->name,
        .owner = old->owner,
        .host_key_hash = old->host_key_hash,
        .secret = old->secret,
        .family = 0, // so all that have one secret are revealed together
        .next_id = old->next_id,
        .mazes = old->mazes,
        .attempts = 1,
        .rank_by = old->rank_by,
        .open_entry = old->open_entry,
        .reveal = true,
        .created_at = old->created_at,
        .touched_at = old->touched_at,
        .starts_at = old->starts_at,
        .closes_at = old->closes_at,
        .closed = old->closed,
        .deleted = old->deleted,
    };
    int result = count_entrants(migration, old->number, &contest.entrants);
    result = result ? result : convert_course(migration, old);
    return result ? result : database_put(migration->database, &contests_table, &contest);
}

static int convert_entrant(struct migration *migration, const void *record) {
    const struct entrant_1 *old = record;
    struct entrant_record entrant = {
        .contest = old->contest,
        .number = old->position,
        .name = old->name,
        .token_hash = old->token_hash,
    };
    return database_put(migration->database, &entrants_table, &entrant);
}

// Runs need the rules, so they are added once the games can be read.
void migrate_contests_to_2(struct migration *migration) {
    migration_convert(migration, &contests_1, convert_contest);
    migration_convert(migration, &entrants_1, convert_entrant);
}
