#include "store/migrate_contests_2.h"

#include "store/contest_tables.h"
#include "store/format_1.h"

static int convert_contest(struct migration *migration, const void *record) {
    const struct contest_1 *old = record;
    tm_recipe recipe = {.generator = (tm_generator)old->generator,
                        .density = (int32_t)old->density,
                        .loops = (int32_t)old->loops};
    int result = format_1_encode(&migration->scratch, &old->setup, 0, &recipe);
    struct contest_record contest = {
        .number = old->number,
        .id = old->id,
        .name = old->name,
        .owner = old->owner,
        .host_key_hash = old->host_key_hash,
        .secret = old->secret,
        .next_id = old->next_id,
        .mazes = old->mazes,
        .rank_by = old->rank_by,
        .open_entry = old->open_entry,
        .created_at = old->created_at,
        .touched_at = old->touched_at,
        .starts_at = old->starts_at,
        .closes_at = old->closes_at,
        .closed = old->closed,
        .deleted = old->deleted,
        .spec = {migration->scratch.data, migration->scratch.length},
    };
    return result ? result : connection_put(migration->connection, &contests_table, &contest);
}

static int convert_entrant(struct migration *migration, const void *record) {
    const struct entrant_1 *old = record;
    struct entrant_record entrant = {old->contest, old->position, old->name, old->token_hash};
    return connection_put(migration->connection, &entrants_table, &entrant);
}

void migrate_contests_to_2(struct migration *migration) {
    migration_convert(migration, &contests_1, convert_contest);
    migration_convert(migration, &entrants_1, convert_entrant);
}
