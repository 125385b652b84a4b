#include "learn/graph.h"

#include <stdlib.h>

unsigned tm_headings_of(const tm_model *model, unsigned actions, bool likeliest) {
    double straight = tm_luck_chance(&model->rules, TM_NO_SLIP);
    double aside = tm_luck_chance(&model->rules, TM_SLIP_CLOCKWISE);
    bool goes_straight = likeliest ? straight >= aside : straight > 0;
    bool goes_aside = likeliest ? straight < aside : aside > 0;
    unsigned headings = goes_straight ? actions : 0;
    for (tm_action action = TM_LEFT; goes_aside && action <= TM_DOWN; action++) {
        headings |= (actions >> action & 1) << tm_action_turn(action, TM_SLIP_CLOCKWISE);
        headings |= (actions >> action & 1) << tm_action_turn(action, TM_SLIP_ANTICLOCKWISE);
    }
    return headings;
}

bool tm_reach_init(tm_reach *reach, const tm_model *model) {
    size_t count = (size_t)model->count;
    *reach = (tm_reach){model, calloc(count, 1), calloc(count, 1), calloc(count, sizeof(int32_t))};
    return reach->headings && reach->marks && reach->queue;
}

void tm_reach_free(tm_reach *reach) {
    free(reach->headings);
    free(reach->marks);
    free(reach->queue);
}

int32_t tm_reach_spread(const tm_reach *reach) {
    const tm_model *model = reach->model;
    int32_t count = 0;
    for (int32_t state = 0; state < model->count; state++) {
        if (reach->marks[state]) {
            reach->queue[count++] = state;
        }
    }
    for (int32_t i = 0; i < count; i++) {
        const int32_t *bounds = &model->first_entry[reach->queue[i]];
        for (int32_t entry = bounds[0]; entry < bounds[1]; entry++) {
            int32_t from = model->entries[entry] / TM_ACTION_COUNT;
            int32_t heading = model->entries[entry] % TM_ACTION_COUNT;
            if (!reach->marks[from] && (reach->headings[from] >> heading & 1)) {
                reach->marks[from] = (uint8_t)(TM_MARKED + heading);
                reach->queue[count++] = from;
            }
        }
    }
    return count;
}
