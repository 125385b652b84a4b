// `dijkstra`, `greedy`, and `astar` through mud. Each visits the waiting cell of least rank, and
// they differ only in how they rank: by the cost so far, by the distance left, or by their sum.
#include <stdlib.h>

#include "grow.h"
#include "solve/search.h"

// A way to a place, which may be waiting by several ways at once.
typedef struct {
    uint64_t rank;
    int32_t cost;
    int32_t arrival; // the place, and the action that leads there
} way;

typedef struct {
    way *heap;
    int32_t count;
    int32_t capacity;
    uint32_t added;
} agenda;

static bool push(agenda *todo, way item) {
    if (todo->count == todo->capacity) {
        way *heap = tm_grow(todo->heap, &todo->capacity, sizeof *heap);
        if (!heap) {
            return false;
        }
        todo->heap = heap;
    }
    int32_t at = todo->count++;
    for (; at > 0 && todo->heap[(at - 1) / 2].rank > item.rank; at = (at - 1) / 2) {
        todo->heap[at] = todo->heap[(at - 1) / 2];
    }
    todo->heap[at] = item;
    return true;
}

static way pop(agenda *todo) {
    way *heap = todo->heap;
    way first = heap[0];
    way last = heap[--todo->count];
    int32_t at = 0;
    for (int32_t child = 1; child < todo->count; child = 2 * at + 1) {
        child += child + 1 < todo->count && heap[child + 1].rank < heap[child].rank;
        if (heap[child].rank >= last.rank) {
            break;
        }
        heap[at] = heap[child];
        at = child;
    }
    heap[at] = last;
    return first;
}

// Among equals, `dijkstra` takes the oldest, as `bfs` does. The others press on with the newest.
static uint64_t rank_of(tm_algorithm algorithm, int32_t cost, int32_t left, uint32_t age) {
    if (algorithm == TM_DIJKSTRA) {
        return (uint64_t)cost << 32 | age;
    }
    return (uint64_t)(algorithm == TM_GREEDY ? left : cost + left) << 32 | (UINT32_MAX - age);
}

static bool expand(const tm_search *search, agenda *todo, tm_algorithm algorithm, way from) {
    const tm_maze *maze = search->maze;
    tm_place place = tm_search_onward(search, from.arrival / TM_ACTION_COUNT);
    tm_cell here = tm_search_cell(search, place);
    for (tm_action action = TM_LEFT; action <= TM_DOWN; action++) {
        tm_place next = place + search->frame.step[action];
        if (search->board[next] != TM_OPEN) {
            continue;
        }
        tm_cell cell = tm_cell_step(here, action);
        bool muddy = maze->grid.cells[tm_grid_index(&maze->grid, cell)] == TM_MUD;
        int32_t cost = from.cost + (muddy ? TM_MUD_COST : 1);
        uint64_t rank =
            rank_of(algorithm, cost, tm_cell_distance(cell, maze->target), todo->added++);
        if (!push(todo, (way){rank, cost, next * TM_ACTION_COUNT + (int32_t)action})) {
            return false;
        }
        // Only `astar` can find a cheaper way to a cell than its first.
        search->board[next] = algorithm == TM_ASTAR ? TM_OPEN : TM_DEFERRED;
    }
    return true;
}

static tm_place work_through(const tm_search *search, agenda *todo, tm_algorithm algorithm) {
    for (way best = {.arrival = search->start * TM_ACTION_COUNT};;) {
        tm_place place = best.arrival / TM_ACTION_COUNT;
        search->board[place] = TM_REACHED | (best.arrival % TM_ACTION_COUNT);
        if (tm_search_visit(search, place)) {
            return place;
        }
        if (!expand(search, todo, algorithm, best)) {
            return TM_SEARCH_NO_MEMORY;
        }
        do {
            if (todo->count == 0) {
                return TM_SEARCH_EXHAUSTED;
            }
            best = pop(todo);
        } while (search->board[best.arrival / TM_ACTION_COUNT] & TM_REACHED);
    }
}

tm_place tm_search_best_first(tm_search search, tm_algorithm algorithm) {
    agenda todo = {0};
    tm_place end = work_through(&search, &todo, algorithm);
    free(todo.heap);
    return end;
}
