#include "games/changes.h"

#include "games/room.h"

#include <stdlib.h>

bool changes_reserve(struct play *play, size_t count) {
    size_t needed = play->change_count + count;
    if (needed <= play->change_capacity) {
        return true;
    }
    struct change *changes = reallocarray(play->changes, 2 * needed, sizeof *changes);
    if (!changes) {
        return false;
    }
    play->changes = changes;
    play->change_capacity = 2 * needed;
    return true;
}

struct change *change_add(struct play *play, const struct change_type *type, void *subject) {
    struct change *change = &play->changes[play->change_count++];
    change->type = type;
    change->subject = subject;
    return change;
}

void changes_undo(struct play *play, size_t count) {
    while (play->change_count > count) {
        const struct change *change = &play->changes[--play->change_count];
        if (change->type->undo) {
            change->type->undo(play, change);
        }
    }
}

enum play_result changes_undo_unless_ok(struct play *play, size_t count, enum play_result result) {
    if (result != PLAY_OK) {
        changes_undo(play, count);
    }
    return result;
}

static bool save_all(struct play *play) {
    for (size_t i = 0; i < play->change_count; i++) {
        play->changes[i].type->save(play, &play->changes[i]);
    }
    return room_commit(play);
}

bool changes_commit(struct play *play) {
    if (play->change_count == 0) {
        return true;
    }
    if (play->store && !save_all(play)) {
        changes_undo(play, 0);
        return false;
    }
    for (size_t i = 0; i < play->change_count; i++) {
        if (play->changes[i].type->keep) {
            play->changes[i].type->keep(play, &play->changes[i]);
        }
    }
    play->change_count = 0;
    play->changed_at = play->steady_now;
    return true;
}
