#include "store/game_tables.h"

// clang-format off
static const struct column game_columns[] = {
    COLUMN(game_record, number), COLUMN(game_record, id), COLUMN(game_record, watch_id),
    COLUMN(game_record, client), COLUMN(game_record, created_at),
    COLUMN(game_record, owner_group), COLUMN(game_record, owner_member),
    COLUMN(game_record, owner_slot), COLUMN(game_record, spec),
};

#define CHUNK(member) COLUMN_AS(#member, part_record, chunk.member)

static const struct column part_columns[] = {
    COLUMN_AS("part", part_record, key), CHUNK(game), CHUNK(episode), CHUNK(bank), CHUNK(start),
    CHUNK(maze), CHUNK(began_at), CHUNK(touched_at), CHUNK(position), CHUNK(moves),
};

static const struct column log_columns[] = {
    COLUMN(log_record, sequence), COLUMN(log_record, at), COLUMN(log_record, chunks),
};

static const struct column alias_columns[] = {
    COLUMN(alias_record, id), COLUMN(alias_record, game),
};

static const struct column client_columns[] = {
    COLUMN(client_record, address), COLUMN(client_record, bytes), COLUMN(client_record, games),
    COLUMN(client_record, purged_through),
};

static const struct column server_columns[] = {
    COLUMN_AS("only_row", server_record, key), COLUMN(server_record, id_key),
    COLUMN(server_record, last_number), COLUMN(server_record, last_aliased),
    COLUMN(server_record, owned_games), COLUMN(server_record, clock),
};

static const struct column summary_columns[] = {
    COLUMN(game_summary, number),
    COLUMN(game_summary, client),
    COLUMN_AS("max(ifnull(touched_at, created_at))", game_summary, touched_at),
    COLUMN_AS("sum(episode > 0 OR length(moves) > 0)", game_summary, was_played),
    COLUMN_AS("length(spec)", game_summary, spec_length),
    COLUMN_AS("count(part)", game_summary, parts),
    COLUMN_AS("sum(length(moves))", game_summary, moves_length),
};
// clang-format on

const struct table games_table = TABLE("games", 1, game_columns);
const struct table parts_table = TABLE("episodes", 1, part_columns);
const struct table log_table = TABLE("log", 1, log_columns);
const struct table aliases_table = TABLE("aliases", 1, alias_columns);
const struct table clients_table = TABLE("clients", 1, client_columns);
const struct table server_table = TABLE("server", 1, server_columns);

_Static_assert(PARTS_PER_GAME == 65536, "the join below spells it out");
const struct table game_summaries =
    TABLE("games LEFT JOIN episodes ON part BETWEEN number * 65536 AND number * 65536 + 65535", 0,
          summary_columns);

const struct table *const game_tables[] = {
    &games_table, &parts_table, &log_table, &aliases_table, &clients_table, &server_table, NULL,
};
