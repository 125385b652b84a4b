#include "generate/tree.h"

#include "frame.h"

// A node's state is one of these, plus the action that leads to its parent where that is needed.
enum {
    LOOSE = 0,
    PARENT_BITS = 3,
    JOINED = 1 << 2,
    FRONTIER = 1 << 3, // `prim` has listed it
    NO_NODE = 1 << 4,  // the frame
};

// `kruskal` has a set for each node, and lists two passages.
enum { LIST_ROOM = 3 };

typedef struct {
    const tm_lattice *lattice;
    tm_frame frame;
    uint8_t *states;
    int32_t *list;    // with LIST_ROOM for each place
    tm_cell seeds[3]; // the nodes that are joined before the tree grows; the root is last
    int seed_count;
} spanning_tree;

static tm_place parent_of(const spanning_tree *tree, tm_place place) {
    return place + tree->frame.step[tree->states[place] & PARENT_BITS];
}

// Joins every loose node that can be reached from a joined one, depth first.
static void backtrack(spanning_tree tree, tm_cell node, tm_rng *rng) {
    tm_place first = tm_frame_place(&tree.frame, node);
    for (tm_place place = first;;) {
        unsigned loose = tm_frame_neighbours(&tree.frame, tree.states, place, LOOSE);
        if (loose) {
            tm_action action = tm_rng_action(rng, loose);
            node = tm_lattice_join(tree.lattice, node, action);
            place += tree.frame.step[action];
            tree.states[place] = JOINED | tm_action_reverse(action);
        } else if (place == first) {
            return;
        } else {
            node = tm_cell_step(node, (tm_action)(tree.states[place] & PARENT_BITS));
            place = parent_of(&tree, place);
        }
    }
}

// Walks at random until it meets the tree. Each node keeps only the last way out of it, which
// erases the walk's loops.
static void wander(const spanning_tree *tree, tm_place place, tm_rng *rng) {
    for (;;) {
        uint64_t bits = tm_rng_next(rng);
        for (int used = 0; used < 64; used += 2) {
            uint8_t action = bits >> used & PARENT_BITS;
            tm_place next = place + tree->frame.step[action];
            uint8_t found = tree->states[next];
            tree->states[place] = action;
            if (found & JOINED) {
                return;
            }
            if (found != NO_NODE) {
                place = next;
            }
        }
    }
}

// Every tree is equally likely.
static void wilson(spanning_tree tree, tm_rng *rng) {
    for (tm_place first = 0; first < tree.frame.size; first++) {
        if (tree.states[first] & (JOINED | NO_NODE)) {
            continue;
        }
        wander(&tree, first, rng);
        tm_cell node = tm_frame_cell(&tree.frame, first);
        for (tm_place at = first; !(tree.states[at] & JOINED); at = parent_of(&tree, at)) {
            node = tm_lattice_join(tree.lattice, node, (tm_action)tree.states[at]);
            tree.states[at] |= JOINED;
        }
    }
}

// Adds the loose neighbours of a place to a list of `listed`, and returns its new length.
static int32_t widen_frontier(const spanning_tree *tree, tm_place place, int32_t listed) {
    for (tm_action action = TM_LEFT; action <= TM_DOWN; action++) {
        tm_place next = place + tree->frame.step[action];
        if (tree->states[next] == LOOSE) {
            tree->states[next] = FRONTIER;
            tree->list[listed++] = next;
        }
    }
    return listed;
}

// Joins one of the nodes beside the tree, chosen at random, until there are none.
static void prim(spanning_tree tree, tm_rng *rng) {
    int32_t listed = 0;
    for (int i = 0; i < tree.seed_count; i++) {
        listed = widen_frontier(&tree, tm_frame_place(&tree.frame, tree.seeds[i]), listed);
    }
    while (listed > 0) {
        tm_place place = tm_take_at_random(tree.list, &listed, rng);
        unsigned joined = tm_frame_neighbours(&tree.frame, tree.states, place, JOINED);
        tm_action action = tm_rng_action(rng, joined);
        tm_cell parent = tm_cell_step(tm_frame_cell(&tree.frame, place), action);
        tm_lattice_join(tree.lattice, parent, tm_action_reverse(action));
        tree.states[place] = JOINED;
        listed = widen_frontier(&tree, place, listed);
    }
}

// `sets` holds each place's parent or, for the head of a set, minus its size.
static tm_place head_of(int32_t *sets, tm_place place) {
    for (; sets[place] >= 0; place = sets[place]) {
        tm_place grandparent = sets[sets[place]];
        sets[place] = grandparent >= 0 ? grandparent : sets[place];
    }
    return place;
}

// False if the two are in one set already.
static bool unite(int32_t *sets, tm_place first, tm_place second) {
    first = head_of(sets, first);
    second = head_of(sets, second);
    if (first == second) {
        return false;
    }
    tm_place larger = sets[first] <= sets[second] ? first : second;
    tm_place smaller = first + second - larger;
    sets[larger] += sets[smaller];
    sets[smaller] = larger;
    return true;
}

// The list is to be read from its end.
static void shuffle(int32_t *list, int32_t count, tm_rng *rng) {
    while (count > 0) {
        int32_t item = tm_take_at_random(list, &count, rng);
        list[count] = item;
    }
}

// Keeps, at the end of the list and in order, the passages that join two separate parts. Returns
// the index of the first.
static int32_t keep_joining(const tm_frame *frame, int32_t *sets, int32_t *passages,
                            int32_t count) {
    enum { AHEAD = 16 }; // the sets of a large maze do not fit in the cache
    int32_t first = count;
    for (int32_t i = count - 1; i >= 0; i--) {
        tm_place soon = passages[i > AHEAD ? i - AHEAD : 0] / TM_ACTION_COUNT;
        __builtin_prefetch(sets + soon);
        __builtin_prefetch(sets + soon + frame->step[TM_DOWN]);
        tm_place place = passages[i] / TM_ACTION_COUNT;
        if (unite(sets, place, place + frame->step[passages[i] % TM_ACTION_COUNT])) {
            passages[--first] = passages[i];
        }
    }
    return first;
}

// Takes the passages in a random order, and opens each that joins two separate parts.
static void kruskal(spanning_tree tree, tm_rng *rng) {
    int32_t *sets = tree.list;
    int32_t *passages = sets + tree.frame.size; // each is a place and an action
    int32_t listed = 0;
    for (tm_place place = 0; place < tree.frame.size; place++) {
        sets[place] = -1;
        for (tm_action action = TM_RIGHT; action <= TM_DOWN; action++) {
            if (tree.states[place] != NO_NODE &&
                tree.states[place + tree.frame.step[action]] != NO_NODE) {
                passages[listed++] = place * TM_ACTION_COUNT + (int32_t)action;
            }
        }
    }
    for (int i = 1; i < tree.seed_count; i++) {
        unite(sets, tm_frame_place(&tree.frame, tree.seeds[0]),
              tm_frame_place(&tree.frame, tree.seeds[i]));
    }
    shuffle(passages, listed, rng);
    int32_t first = keep_joining(&tree.frame, sets, passages, listed);
    for (int32_t i = listed - 1; i >= first; i--) {
        tm_lattice_join(tree.lattice, tm_frame_cell(&tree.frame, passages[i] / TM_ACTION_COUNT),
                        (tm_action)(passages[i] % TM_ACTION_COUNT));
    }
}

static void add_seed(spanning_tree *tree, tm_cell node) {
    tree->states[tm_frame_place(&tree->frame, node)] = JOINED;
    tree->seeds[tree->seed_count++] = node;
}

static spanning_tree plant(const tm_lattice *lattice, void *scratch) {
    spanning_tree tree = {.lattice = lattice, .list = scratch};
    tm_grid nodes = {lattice->rows.count, lattice->cols.count, NULL};
    tree.frame = tm_frame_around(nodes.rows, nodes.cols);
    tree.states = (uint8_t *)(tree.list + LIST_ROOM * (size_t)tree.frame.size);
    tm_frame_fill(&tree.frame, tree.states, &nodes, LOOSE, NO_NODE);
    tm_lattice_set(lattice, tm_lattice_cell(lattice, lattice->root), true);
    for (tm_action action = TM_LEFT; action <= TM_DOWN; action++) {
        if (lattice->forced >> action & 1) {
            add_seed(&tree, tm_lattice_join(lattice, lattice->root, action));
        }
    }
    add_seed(&tree, lattice->root);
    return tree;
}

size_t tm_tree_memory(int32_t rows, int32_t cols) {
    return (size_t)tm_frame_around(rows, cols).size * (LIST_ROOM * sizeof(int32_t) + 1);
}

void tm_grow_tree(const tm_lattice *lattice, tm_generator generator, void *scratch, tm_rng *rng) {
    spanning_tree tree = plant(lattice, scratch);
    // A single line of nodes has only one tree, which random walks are slow to find.
    if (generator == TM_BACKTRACKER || lattice->rows.count == 1 || lattice->cols.count == 1) {
        for (int i = 0; i < tree.seed_count; i++) {
            backtrack(tree, tree.seeds[i], rng);
        }
    } else if (generator == TM_WILSON) {
        wilson(tree, rng);
    } else if (generator == TM_PRIM) {
        prim(tree, rng);
    } else {
        kruskal(tree, rng);
    }
}
