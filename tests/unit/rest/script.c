#include "script.h"

#include "games/view.h"

#include <stdio.h>

enum { MAX_REQUESTS = 24 };

enum { GAME, PREVIOUS_GAME, WATCH, CONTEST, HOST_KEY, TOKEN, KEY_COUNT };

static const char key_letters[KEY_COUNT] = {'g', 'p', 'w', 'c', 'h', 't'};
static const char *keys[KEY_COUNT];

static struct buffer with_keys(const char *at, const char *end) {
    struct buffer text = {0};
    for (; at < end; at++) {
        const char *letter =
            *at == '$' && at + 1 < end ? memchr(key_letters, at[1], KEY_COUNT) : NULL;
        if (letter && keys[letter - key_letters]) {
            buffer_put(&text, keys[letter - key_letters]);
            at++;
        } else {
            buffer_append(&text, at, 1);
        }
    }
    *buffer_room(&text, 0) = '\0';
    return text;
}

static void note_key(int key, const json_t *object, const char *name) {
    const char *value = json_string_value(json_object_get(object, name));
    keys[key] = value ? value : keys[key];
}

static void note_keys(const json_t *reply, unsigned status) {
    bool is_game = json_object_get(reply, "watchId") != NULL;
    if (status == 201 && is_game) {
        keys[PREVIOUS_GAME] = keys[GAME];
        note_key(GAME, reply, "id");
        note_key(WATCH, reply, "watchId");
    } else if (status == 201) {
        note_key(CONTEST, reply, "id");
        note_key(HOST_KEY, reply, "hostKey");
        note_key(TOKEN, reply, "token");
        note_key(TOKEN, json_array_get(json_object_get(reply, "entrants"), 0), "token");
    }
}

static void check_reply(struct client *client, const char *target, bool has_body) {
    bool is_problem = client_has_header(client, "application/problem+json");
    assert_true(client->status >= 200 && client->status != 500);
    // MCP words its own refusals as JSON-RPC errors.
    assert_true(is_problem == (client->status >= 400) ||
                strncmp(target, "/mcp", strlen("/mcp")) == 0);
    if (has_body && (is_problem || client_has_header(client, "application/json"))) {
        const json_t *json = json_reply(client, client->status);
        assert_true(!is_problem || integer_at(json, "status") == client->status);
        note_keys(json, client->status);
    }
    if (!is_problem && keys[GAME] && strstr(target, "/api/watch/") == target) {
        assert_null(strstr(client->received.data, keys[GAME]));
    }
}

// Enough to tell whether a call changed anything.
struct tally {
    int64_t games, contests, episode, turns;
};

static struct tally tally_now(void) {
    struct play_stats stats = play_stats(server.play);
    struct tally tally = {.games = (int64_t)stats.games, .contests = (int64_t)stats.contests};
    uuid_t watch_id = {0};
    uuid_parse(keys[WATCH] ? keys[WATCH] : "", watch_id);
    struct game *game = game_find_watched(server.play, watch_id);
    if (game) {
        struct view view;
        view_as_player(&view, server.play, game);
        tally.episode = view.episode;
        tally.turns = view.progress.turn + view.progress.agent.turn;
    }
    return tally;
}

static void perform(const struct buffer *request, bool may_drop) {
    char method[8];
    char target[1024];
    char key[64] = "";
    char event[64] = "";
    if (sscanf(request->data, "%7[A-Z]%*[ ]%1023[!-~]%*[ ]%63[!-~]%*[ ]%63[!-~]", method, target,
               key, event) < 2) {
        return;
    }
    char head[sizeof method + sizeof target];
    char headers[256];
    snprintf(head, sizeof head, "%s %s", method, target);
    snprintf(headers, sizeof headers, "Authorization: Bearer %s\r\nLast-Event-ID: %s\r\n", key,
             event);
    const char *line_end = strchr(request->data, '\n');
    size_t skipped = line_end ? (size_t)(line_end + 1 - request->data) : request->length;

    struct tally before = tally_now();
    struct client *client = client_await(
        client_send(head, headers, request->data + skipped, request->length - skipped));
    struct tally after = tally_now();
    if (client->body || !may_drop) {
        check_reply(client, target, strcmp(method, "HEAD") != 0);
    }
    if (client->status >= 400) {
        assert_memory_equal(&after, &before, sizeof after);
    }
}

void play_script(const char *script, size_t size, bool may_drop) {
    static const char separator[] = "\n--\n";
    const char *at = script;
    const char *end = at + size;
    memset(keys, 0, sizeof keys);
    for (int count = 0; at < end && count < MAX_REQUESTS; count++) {
        const char *next = memmem(at, (size_t)(end - at), separator, strlen(separator));
        struct buffer request = with_keys(at, next ? next : end);
        perform(&request, may_drop);
        buffer_free(&request);
        at = next ? next + strlen(separator) : end;
    }
}
