#include "solve/flood.h"

#include "solve/wave.h"

static void spread(int32_t *distances, tm_frame frame, tm_wave wave) {
    for (int32_t distance = 1; tm_wave_advance(&wave); distance++) {
        for (size_t i = 0; i < wave.front_count; i++) {
            tm_place place = wave.front[i];
            for (tm_action action = TM_LEFT; action <= TM_DOWN; action++) {
                tm_place next = place + frame.step[action];
                bool fresh = distances[next] == TM_DRY;
                distances[next] += fresh * (distance - TM_DRY);
                tm_wave_add_if(&wave, next, fresh);
            }
        }
    }
}

bool tm_flood(int32_t *distances, tm_frame frame, tm_place origin) {
    tm_wave wave = tm_wave_from((size_t)frame.size, origin);
    if (!wave.memory) {
        return false;
    }
    distances[origin] = 0;
    spread(distances, frame, wave);
    free(wave.memory);
    return true;
}
