#include "games/clients.h"

#include "games/changes.h"
#include "games/expiry.h"
#include "games/room.h"

#include <string.h>

static int64_t weight_of(const struct client_usage *client) {
    return client->data + client->memory;
}

size_t clients_heaviest(const struct play *play, struct client_usage *clients, size_t most) {
    size_t count = 0;
    for (const struct account *account = play->budget->accounts; account;
         account = account->hh.next) {
        struct client_usage client = {account->client, account->data.games, account->data.bytes,
                                      (int64_t)account->bytes, (int64_t)account->contests};
        size_t place = count;
        while (place > 0 && weight_of(&clients[place - 1]) < weight_of(&client)) {
            place--;
        }
        if (weight_of(&client) > 0 && place < most) {
            count += count < most;
            memmove(&clients[place + 1], &clients[place], (count - 1 - place) * sizeof client);
            clients[place] = client;
        }
    }
    return count;
}

// The account's own record holds the purge, and the server's that its numbers are spent.
static void save_purge(struct play *play, const struct change *change) {
    (void)change;
    play->usage.server_is_unsaved = true;
}

static void keep_purge(struct play *play, const struct change *change) {
    (void)change;
    expiry_hurry(play);
}

static void undo_purge(struct play *play, const struct change *change) {
    (void)play;
    ((struct account *)change->subject)->data.purged_through = change->before.stored.number;
}

static const struct change_type client_purged = {save_purge, keep_purge, undo_purge};

enum play_result client_purge(struct play *play, const struct address *address, int64_t *games) {
    struct account *account = budget_account(play->budget, address);
    if (!account || !changes_reserve(play, 1)) {
        return PLAY_SERVER_FULL;
    }
    change_add(play, &client_purged, account)->before.stored.number = account->data.purged_through;
    account->data.purged_through = play->last_number;
    room_adjust(play, account, 0, 0);
    *games = account->data.games;
    return PLAY_OK;
}
