#include "games/find.h"

#include "base/clock.h"
#include "games/load.h"
#include "games/moves.h"
#include "games/table.h"

enum { PATIENCE_US = 5000, REPLAY_SLICE = 65536 };

struct search {
    struct play *play;
    unsigned flags;
    int64_t deadline_us; // 0 until there is slow work to do
    uint64_t loads;      // when it began
};

static bool is_out_of_time(struct search *search) {
    if (!(search->flags & FIND_MAY_WAIT)) {
        return false;
    }
    int64_t now_us = clock_steady_us();
    search->deadline_us = search->deadline_us ? search->deadline_us : now_us + PATIENCE_US;
    return now_us > search->deadline_us;
}

static bool has_id(const struct search *search, const struct game *game, const unsigned char *id) {
    return memcmp(search->flags & FIND_WATCHED ? game->watch_id : game->id, id, sizeof(uuid_t)) ==
           0;
}

static enum play_result load_by_id(struct search *search, const unsigned char *id, int64_t number,
                                   struct game **game) {
    bool may_wait = search->flags & FIND_MAY_WAIT;
    enum play_result result = game_load(search->play, number, may_wait, game);
    if (result == PLAY_NOT_FOUND || (result == PLAY_OK && !has_id(search, *game, id))) {
        result = load_alias(search->play, id, &number);
        result = result ? result : game_load(search->play, number, may_wait, game);
    }
    return result == PLAY_OK && !has_id(search, *game, id) ? PLAY_NOT_FOUND : result;
}

static enum play_result catch_up(struct search *search, struct game *game) {
    size_t quick_cells = search->flags & FIND_MAY_WAIT ? QUICK_CELLS_AMONG_MANY : SIZE_MAX;
    enum play_result result =
        game_fill_world(search->play, game, game->episode->world, quick_cells);
    if (result != PLAY_OK) {
        return result;
    }
    do {
        result = game_catch_up(search->play, game, REPLAY_SLICE);
    } while (result == PLAY_WAIT && !is_out_of_time(search));
    return result;
}

static enum play_result make_ready(struct search *search, struct game *game) {
    if (!game_is_alive(search->play, game)) {
        return PLAY_NOT_FOUND;
    }
    game->is_warm = true;
    return game->is_behind ? catch_up(search, game) : PLAY_OK;
}

// A mere look is stored only now and then, so leaving memory can bring expiry forward by that much.
static void touch(struct play *play, struct game *game) {
    if (game->owner || game->touched_at >= play->now) {
        return;
    }
    if (game->touched_at < play->look_period_began) {
        game_will_change(play, game);
    }
    game->touched_at = play->now;
}

// `*game` comes as what memory has under that number, or NULL.
static enum play_result find(struct search *search, const unsigned char *id, int64_t number,
                             struct game **game) {
    struct play *play = search->play;
    enum play_result result = PLAY_OK;
    if (!*game || !has_id(search, *game, id)) {
        result = load_by_id(search, id, number, game);
        // Only after a game has been loaded, so that each call gets further than the last.
        if (result == PLAY_OK && play->loads != search->loads && is_out_of_time(search)) {
            return PLAY_WAIT;
        }
    } else if ((*game)->is_behind && is_out_of_time(search)) {
        return PLAY_WAIT;
    }
    result = result ? result : make_ready(search, *game);
    if (result == PLAY_OK && !(search->flags & FIND_WATCHED)) {
        touch(play, *game);
    }
    return result;
}

// Looks in memory for a few games. In a loop of their own, the cache misses overlap.
static void look_up(const struct play *play, const unsigned char *ids, size_t count,
                    int64_t *numbers, struct game **games) {
    id_numbers(&play->ids, ids, count, numbers);
    for (size_t i = 0; i < count; i++) {
        games[i] = table_find(play, numbers[i]);
    }
}

enum play_result games_find(struct play *play, const unsigned char *ids, size_t count,
                            unsigned flags, struct game **games) {
    struct search search = {.play = play, .flags = flags, .loads = play->loads};
    uint64_t serial = ++play->searches;
    size_t memory = 0;
    int64_t numbers[IDS_AT_ONCE];
    for (size_t i = 0; i < count; i++) {
        const unsigned char *id = ids + i * sizeof(uuid_t);
        if (i % IDS_AT_ONCE == 0) {
            look_up(play, id, count - i < IDS_AT_ONCE ? count - i : IDS_AT_ONCE, numbers,
                    &games[i]);
        }
        enum play_result result = find(&search, id, numbers[i % IDS_AT_ONCE], &games[i]);
        if (result == PLAY_NOT_FOUND) {
            games[i] = NULL;
            continue;
        }
        if (result != PLAY_OK || games[i]->found_in_search == serial) {
            return result ? result : PLAY_REPEATED_GAME;
        }
        games[i]->found_in_search = serial;
        memory += games[i]->charged;
        if (memory > play->budget->limit && i > 0 && play->loads != search.loads) {
            return PLAY_TOO_LARGE_FOR_MEMORY;
        }
    }
    return PLAY_OK;
}

struct game *game_find_watched(struct play *play, const uuid_t watch_id) {
    struct game *game = NULL;
    return games_find(play, watch_id, 1, FIND_WATCHED, &game) == PLAY_OK ? game : NULL;
}

enum play_result game_find_numbered(struct play *play, int64_t number, struct game **game) {
    enum play_result result = game_load(play, number, false, game);
    result = result ? result : make_ready(&(struct search){.play = play}, *game);
    *game = result == PLAY_OK ? *game : NULL;
    return result;
}

int other_shard_of(const struct play *play, const uuid_t id) {
    int shard = id_shard(id);
    return shard == play->ids.shard ? NO_SHARD : shard;
}
