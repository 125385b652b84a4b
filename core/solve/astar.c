// A* with the distance on an empty grid as its estimate, where there is no mud. A step towards the
// treasure leaves a route's estimated length as it is and any other adds two, so two stacks do the
// work of a heap.
#include <stdlib.h>

#include "solve/search.h"

// Rows are counted on through the second layer, so that an entry gives a place with no division.
typedef struct {
    int16_t row;
    int16_t col;
} entry;

typedef struct {
    entry *now; // cells on routes of the present estimate
    size_t now_count;
    entry *later; // cells on routes two moves longer
    size_t later_count;
    int32_t layer_rows;
} agenda;

static entry entry_for(tm_cell cell) {
    return (entry){(int16_t)cell.row, (int16_t)cell.col};
}

static tm_cell cell_of(entry item) {
    return (tm_cell){item.row, item.col};
}

static void expand(const tm_search *search, agenda *todo, tm_cell cell, tm_place place) {
    tm_cell target = search->maze->target;
    if (search->layer) {
        cell.row += place == search->key ? todo->layer_rows : 0;
        place = tm_search_onward(search, place);
        target.row += tm_search_is_after_key(search, place) ? todo->layer_rows : 0;
    }
    unsigned heading = tm_cell_heading(cell, target);
    for (tm_action action = TM_LEFT; action <= TM_DOWN; action++) {
        uint8_t *next = &search->board[place + search->frame.step[action]];
        if ((heading >> action & 1) && (*next == TM_OPEN || (*next & TM_DEFERRED))) {
            *next = TM_REACHED | action;
            todo->now[todo->now_count++] = entry_for(tm_cell_step(cell, action));
        } else if (*next == TM_OPEN) {
            *next = TM_DEFERRED | action;
            todo->later[todo->later_count++] = entry_for(tm_cell_step(cell, action));
        }
    }
}

// Moves on to the next estimate, with the deferred cells that no shorter way has reached since.
static void take_up_deferred(const tm_search *search, agenda *todo) {
    for (size_t i = 0; i < todo->later_count; i++) {
        uint8_t *state = &search->board[tm_frame_place(&search->frame, cell_of(todo->later[i]))];
        if (*state & TM_DEFERRED) {
            *state ^= TM_DEFERRED | TM_REACHED;
            todo->now[todo->now_count++] = todo->later[i];
        }
    }
    todo->later_count = 0;
}

static tm_place work_through(const tm_search *search, agenda todo) {
    todo.now[todo.now_count++] = entry_for(search->maze->start);
    while (todo.now_count > 0) {
        tm_cell cell = cell_of(todo.now[--todo.now_count]);
        tm_place place = tm_frame_place(&search->frame, cell);
        if (tm_search_visit(search, place)) {
            return place;
        }
        expand(search, &todo, cell, place);
        if (todo.now_count == 0) {
            take_up_deferred(search, &todo);
        }
    }
    return TM_SEARCH_EXHAUSTED;
}

tm_place tm_search_astar(tm_search search) {
    size_t places = tm_search_size(&search);
    entry *entries = malloc(2 * places * sizeof *entries);
    if (!entries) {
        return TM_SEARCH_NO_MEMORY;
    }
    agenda todo = {entries, .later = entries + places};
    todo.layer_rows = search.layer / search.frame.stride;
    tm_place end = work_through(&search, todo);
    free(entries);
    return end;
}
