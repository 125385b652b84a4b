// Writes any records through the store, so that their checksums hold, and has play restore them.
// A file must be refused cleanly, or else be fit to play on and to be restored again.
//
// Each line is "contest", "entrant", "game", "folded" or "logged", and then "name=value" for each
// member that is to differ from the sample's. Bytes are written as in a URL.
#include "../unit/games/describe.h"
#include "../unit/store/records.h"
#include "fuzz.h"
#include "http/http.h"

enum { MAX_LINES = 32, MOST_CELLS_TO_GENERATE = 1024 };

struct member {
    const char *name;
    size_t offset;
    bool is_bytes;
};

// One of each kind, so that a single table can name the members of them all.
struct records {
    struct contest_record contest;
    struct entrant_record entrant;
    struct game_record game;
    struct stretch_record stretch;
    struct setup_record setup; // of the contest or the game
};

// clang-format off
#define MEMBER(path) \
    {#path, offsetof(struct records, path), sizeof(((struct records *)0)->path) > sizeof(int64_t)}

static const struct member members[] = {
    MEMBER(contest.number), MEMBER(contest.id), MEMBER(contest.name), MEMBER(contest.owner),
    MEMBER(contest.host_key_hash), MEMBER(contest.secret), MEMBER(contest.next_id),
    MEMBER(contest.mazes), MEMBER(contest.rank_by), MEMBER(contest.open_entry),
    MEMBER(contest.created_at), MEMBER(contest.touched_at), MEMBER(contest.starts_at),
    MEMBER(contest.closes_at), MEMBER(contest.closed), MEMBER(contest.deleted),
    MEMBER(contest.generator),
    MEMBER(contest.density), MEMBER(contest.loops),
    MEMBER(entrant.contest), MEMBER(entrant.position), MEMBER(entrant.name),
    MEMBER(entrant.token_hash),
    MEMBER(game.number), MEMBER(game.id), MEMBER(game.watch_id), MEMBER(game.owner),
    MEMBER(game.created_at), MEMBER(game.seed), MEMBER(game.contest), MEMBER(game.entrant),
    MEMBER(game.maze),
    MEMBER(setup.height), MEMBER(setup.width), MEMBER(setup.cells), MEMBER(setup.start),
    MEMBER(setup.target), MEMBER(setup.difficulty), MEMBER(setup.max_turns),
    MEMBER(setup.sight), MEMBER(setup.treasure_reward), MEMBER(setup.wall_reward),
    MEMBER(setup.revisit_reward), MEMBER(setup.step_reward),
    MEMBER(stretch.game), MEMBER(stretch.episode), MEMBER(stretch.start), MEMBER(stretch.began_at),
    MEMBER(stretch.touched_at), MEMBER(stretch.position), MEMBER(stretch.moves),
};
// clang-format on

static void set_member(struct records *records, const char *name, char *value) {
    struct bytes bytes = {value, http_form_decode(value)};
    int64_t number = strtoll(value, NULL, 10);
    for (const struct member *member = members; member < members + COUNT(members); member++) {
        if (strcmp(strrchr(member->name, '.') + 1, name) == 0) {
            memcpy((char *)records + member->offset, member->is_bytes ? (void *)&bytes : &number,
                   member->is_bytes ? sizeof bytes : sizeof number);
        }
    }
}

// With the keys that the world knows for this line's slots.
static struct records samples_for(int line) {
    static struct key_hash token_hash;
    struct known_game *game = &world.games[line];
    struct known_contest *contest = &world.contests[line % 2];
    memset(game, line + 1, sizeof *game);
    memset(contest->id, line % 2 + 1, sizeof contest->id);
    contest->tokens[0] = (struct key_text){"token"};
    token_hash = key_hash_of(contest->tokens[0].text);
    struct records records = {sample_contest, sample_entrant, sample_game, sample_stretch, {0}};
    records.contest.id.data = contest->id;
    records.entrant.token_hash.data = &token_hash;
    records.game.id.data = game->id;
    records.game.watch_id.data = game->watch_id;
    return records;
}

static void store_line(struct store *store, char *words, struct records records) {
    const char *kind = strsep(&words, " ");
    records.setup = strcmp(kind, "game") == 0 ? records.game.setup : records.contest.setup;
    for (char *value = NULL; (value = strsep(&words, " "));) {
        const char *name = strsep(&value, "=");
        if (value) {
            set_member(&records, name, value);
        }
    }
    records.game.setup = records.contest.setup = records.setup;
    if (strcmp(kind, "contest") == 0) {
        store_put_contest(store, &records.contest);
    } else if (strcmp(kind, "entrant") == 0) {
        store_put_entrant(store, &records.entrant);
    } else if (strcmp(kind, "game") == 0) {
        store_put_game(store, &records.game);
    } else if (strcmp(kind, "logged") == 0) {
        store_log_stretch(store, &records.stretch);
    } else if (strcmp(kind, "folded") == 0) {
        records.stretch.game %= INT32_MAX; // the store multiplies it to make a key
        store_fold_stretch(store, &records.stretch);
    }
}

static void store_lines(char *text) {
    struct store *store = open_store(&world.scratch, NULL);
    for (int line = 0; text && line < MAX_LINES; line++) {
        store_line(store, strsep(&text, "\n"), samples_for(line));
    }
    assert_true(store_commit(store));
    close_store(store);
}

static void play_on(void) {
    for (int slot = 0; slot < MAX_LINES; slot++) {
        if (find_game(slot)) {
            try_act(slot, "DR");
            game_move_agent(world.play, find_game(slot), ANY_PLACE, &(bool){false});
        }
    }
    if (find_contest(0)) {
        struct contest_view view = contest_view_of(0);
        join(0, 1, "newcomer");
        if (tm_grid_size(&view.size) <= MOST_CELLS_TO_GENERATE) {
            take_game(0, 0, MAX_LINES);
        }
    }
    commit();
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *text = strndup((const char *)data, size);
    world_prepare();
    store_lines(text);
    free(text);
    if (world_open()) {
        play_on();
        do_upkeep();
        assert_all_is_stored();
    } else {
        assert_logged("is damaged");
    }
    return world_teardown(NULL);
}
