#include "tree.h"

static tm_place parent_of(const tm_tree *tree, tm_place room) {
    return room + tree->frame.step[tree->rooms[room] & TM_PARENT_BITS];
}

void tm_tree_backtrack(tm_tree tree, tm_place from, tm_rng *rng) {
    for (tm_place room = from;;) {
        unsigned loose = tm_frame_neighbours(&tree.frame, tree.rooms, room, TM_LOOSE);
        if (loose) {
            tm_action action = tm_rng_action(rng, loose);
            room += tree.frame.step[action];
            tree.rooms[room] = TM_JOINED | tm_action_reverse(action);
        } else if (room == from) {
            return;
        } else {
            room = parent_of(&tree, room);
        }
    }
}

// Walks at random until it meets the tree. Each room keeps only the last way out of it, which
// erases the walk's loops.
static void wander(const tm_tree *tree, tm_place room, tm_rng *rng) {
    for (;;) {
        uint64_t bits = tm_rng_next(rng);
        for (int used = 0; used < 64; used += 2) {
            uint8_t action = bits >> used & TM_PARENT_BITS;
            tm_place next = room + tree->frame.step[action];
            uint8_t found = tree->rooms[next];
            tree->rooms[room] = action;
            if (found & TM_JOINED) {
                return;
            }
            if (found != TM_NO_ROOM) {
                room = next;
            }
        }
    }
}

void tm_tree_wilson(tm_tree tree, tm_rng *rng) {
    for (tm_place first = 0; first < tree.frame.size; first++) {
        if (tree.rooms[first] & (TM_JOINED | TM_NO_ROOM)) {
            continue;
        }
        wander(&tree, first, rng);
        for (tm_place room = first; !(tree.rooms[room] & TM_JOINED);
             room = parent_of(&tree, room)) {
            tree.rooms[room] |= TM_JOINED;
        }
    }
}
