#include "store/migrate_games_2.h"

#include "store/format_1.h"
#include "store/game_tables.h"

// Far beyond any real game's, and small enough to make the keys of its parts.
#define MAX_NUMBER (INT64_C(1) << 40)

static int convert_game(struct migration *migration, const void *record) {
    const struct game_1 *old = record;
    int result = format_1_encode(&migration->scratch, &old->setup, old->seed, NULL);
    struct game_record game = {
        .number = old->number,
        .id = old->id,
        .watch_id = old->watch_id,
        .client = old->contest ? (struct bytes){0} : old->owner,
        .created_at = old->created_at,
        .owner_group = old->contest,
        .owner_member = old->entrant,
        .owner_slot = old->maze,
        .spec = {migration->scratch.data, migration->scratch.length},
    };
    return result ? result : database_put(migration->database, &games_table, &game);
}

static int convert_episode(struct migration *migration, const void *record) {
    const struct episode_1 *old = record;
    struct history_chunk chunk = {
        .game = old->game,
        .episode = old->episode,
        .start = old->start,
        .began_at = old->began_at,
        .touched_at = old->touched_at,
        .position = old->position,
        .moves = old->moves,
    };
    return database_put(migration->database, &parts_table, &(struct part_record){old->part, chunk});
}

// Format 1's chunks are format 2's with neither of its flags.
static int convert_log(struct migration *migration, const void *record) {
    const struct log_1 *old = record;
    return database_put(migration->database, &log_table,
                        &(struct log_record){old->sequence, old->at, old->chunks});
}

static const struct column alias_columns[] = {COLUMN(alias_record, id), COLUMN(alias_record, game)};
// In order, so that each page of the new table is written once.
static const struct table old_ids = TABLE("(SELECT id, number AS game FROM games UNION ALL "
                                          "SELECT watch_id, number FROM games ORDER BY 1)",
                                          0, alias_columns);

static int add_alias(struct migration *migration, const void *record) {
    return database_put(migration->database, &aliases_table, record);
}

struct usage {
    struct bytes client;
    int64_t games;
    int64_t parts;
    int64_t length;
};

static const struct column usage_columns[] = {
    COLUMN(usage, client),
    COLUMN_AS("sum(games)", usage, games),
    COLUMN_AS("sum(parts)", usage, parts),
    COLUMN_AS("sum(size)", usage, length),
};
static const struct table old_usage =
    TABLE("(SELECT client, 1 AS games, 0 AS parts, length(spec) AS size FROM games UNION ALL "
          "SELECT client, 0, 1, length(moves) FROM episodes JOIN games ON game = number) "
          "WHERE length(client) > 0 GROUP BY client",
          0, usage_columns);

static int add_client(struct migration *migration, const void *record) {
    const struct usage *usage = record;
    struct client_record client = {
        .address = usage->client,
        .bytes = usage->games * GAME_ROW_BYTES + usage->parts * PART_ROW_BYTES + usage->length,
        .games = usage->games,
    };
    return database_put(migration->database, &clients_table, &client);
}

static int add_server(struct database *database) {
    struct server_record server = {0};
    sqlite3 *db = database->db;
    int result = query_integer(db, "SELECT max(number) FROM games", &server.last_aliased);
    if (result == SQLITE_OK) {
        result = query_integer(db, "SELECT sum(owner_group != 0) FROM games", &server.owned_games);
    }
    if (result == SQLITE_OK) {
        result = query_integer(db, "SELECT max(number) FROM contests_1", &server.last_number);
    }
    if (result == SQLITE_OK && server.last_aliased >= MAX_NUMBER) {
        result = SQLITE_CORRUPT;
    }
    return result ? result : database_put(database, &server_table, &server);
}

void migrate_games_to_2(struct migration *migration) {
    migration_convert(migration, &games_1, convert_game);
    migration_convert(migration, &episodes_1, convert_episode);
    migration_convert(migration, &log_1, convert_log);
    migration_convert(migration, &old_ids, add_alias);
    migration_convert(migration, &old_usage, add_client);
    migration_run(migration, add_server);
}
