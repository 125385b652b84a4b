// The operations of whoever runs the server, with --operator-key.
#include "contests/contests.h"
#include "games/clients.h"
#include "ops/contest_views.h"
#include "ops/contests.h"
#include "ops/field_types.h"

enum { USUAL_LIMIT = 100, MAX_LISTED_ADDRESSES = 1000 };

// Gives `address`.
static bool read_address(const struct field_input *input, union field_value *value) {
    const char *text = json_plain_text(input->json);
    const char *slash = text ? strchrnul(text, '/') : NULL;
    struct address address;
    if (!text || (*slash && (strcmp(slash, "/64") != 0 || !strchr(text, ':'))) ||
        !address_parse(&address, text, (size_t)(slash - text))) {
        return input_fail(input, "must be one IP address, such as 192.0.2.7 or 2001:db8::1.");
    }
    value->address = address_client(&address);
    return true;
}

static const struct field_type address_type = {.read = read_address, .pair_form = PAIR_TEXT};

static const struct field address_field = {"address", .type = &address_type};
static const struct field contest_limit_field = {"limit", INTEGER_FIELD(1, MAX_CONTESTS)};
static const struct field address_limit_field = {"limit", INTEGER_FIELD(1, MAX_LISTED_ADDRESSES)};

static bool find_as_operator(struct call *call) {
    const char *key = call->ops->operator_key;
    if (!key) {
        return call_fail(call, NOT_FOUND, NULL,
                         "This server has no operator's calls. Start it with --operator-key.");
    }
    struct key_hash wanted = key_hash_of(key);
    struct key_hash given = key_hash_of(call->key ? call->key : "");
    return key_hash_equal(&wanted, &given) ||
           call_fail(call, UNAUTHORIZED, NULL,
                     "Send the server's --operator-key in the header Authorization: Bearer KEY.");
}

static bool find_contest_as_operator(struct call *call) {
    return find_as_operator(call) &&
           call_check(call, contest_find_heading(call->ops->play, call->id, &call->contest));
}

static void put_address(struct buffer *out, const struct address *address) {
    char text[INET6_ADDRSTRLEN];
    address_format(text, address);
    put_word(out, "address", text);
}

struct listing {
    struct buffer *out;
    const union field_value *only;
    size_t left;
};

static bool put_contest(void *context, const struct contest_summary *contest) {
    struct listing *listing = context;
    struct buffer *out = listing->out;
    if (listing->only &&
        memcmp(&listing->only->address, contest->address, sizeof *contest->address) != 0) {
        return true;
    }
    open_object(out, NULL);
    put_uuid(out, "id", contest->id);
    put_printable(out, "name", contest->name);
    put_address(out, contest->address);
    put_word(out, "state", contest_state_names[contest->state]);
    put_int(out, "entrants", contest->entrants);
    put_int(out, "mazes", contest->mazes);
    put_int(out, "dataBytes", contest->bytes);
    put_time(out, "createdAt", contest->created_at);
    put_time(out, "closesAt", contest->closes_at);
    close_object(out);
    return --listing->left > 0;
}

// The operator's replies are not counted as memory: they matter most when it has run out.
static void list_contests(struct call *call) {
    struct listing listing = {
        .out = call_reply_json(call, REPLY_OK),
        .only = field_value(&call->fields, &address_field),
        .left = (size_t)field_number(&call->fields, &contest_limit_field, USUAL_LIMIT),
    };
    open_object(listing.out, NULL);
    open_array(listing.out, "contests");
    contests_summarize(call->ops->play, put_contest, &listing);
    close_array(listing.out);
    close_document(listing.out);
}

static void list_addresses(struct call *call) {
    struct client_usage clients[MAX_LISTED_ADDRESSES];
    size_t limit = (size_t)field_number(&call->fields, &address_limit_field, USUAL_LIMIT);
    size_t count = clients_heaviest(call->ops->play, clients, limit);
    struct buffer *out = call_reply_json(call, REPLY_OK);
    open_object(out, NULL);
    open_array(out, "addresses");
    for (const struct client_usage *client = clients; client < clients + count; client++) {
        open_object(out, NULL);
        put_address(out, &client->address);
        put_int(out, "games", client->games);
        put_int(out, "contests", client->contests);
        put_int(out, "dataBytes", client->data);
        put_int(out, "memoryBytes", client->memory);
        close_object(out);
    }
    close_array(out);
    close_document(out);
}

static void purge_games(struct call *call) {
    const union field_value *given = field_value(&call->fields, &address_field);
    int64_t games = 0;
    if (!given) {
        call_fail(call, INVALID_FIELD, "address",
                  "address is missing. Send the one whose games are to be deleted.");
    } else if (call_check(call, client_purge(call->ops->play, &given->address, &games))) {
        struct buffer *out = call_reply_json(call, REPLY_OK);
        open_object(out, NULL);
        put_address(out, &given->address);
        put_int(out, "games", games);
        close_document(out);
    }
}

static void replace_host_key(struct call *call) {
    struct key_text key;
    if (call_check(call, contest_replace_host_key(call->ops->play, call->contest, &key))) {
        struct buffer *out = call_reply_json(call, REPLY_CREATED);
        open_object(out, NULL);
        put_uuid(out, "id", call->id);
        put_word(out, "hostKey", key.text);
        close_document(out);
    }
}

const struct operation operator_operations[] = {
    {"listContests", READS, .fields = FIELDS(&contest_limit_field, &address_field),
     .find = find_as_operator, .run = list_contests},
    {"listAddresses", READS, .fields = FIELDS(&address_limit_field), .find = find_as_operator,
     .run = list_addresses},
    {"purgeGames", CHANGES, .fields = FIELDS(&address_field), .find = find_as_operator,
     .run = purge_games},
    {"deleteAnyContest", CHANGES, .find = find_contest_as_operator, .run = delete_contest},
    {"replaceHostKey", CHANGES, .find = find_contest_as_operator, .run = replace_host_key},
    {0},
};
