// Keeps a sheet's entrants in order as their runs end, so that nobody has to sort them to look.
#ifndef CONTESTS_RANKING_H
#define CONTESTS_RANKING_H

#include "contests/model.h"

// The ranking must have room for them.
void ranking_add(struct entrant *entrant);
void ranking_remove(struct entrant *entrant);
// Works out their best attempt from their runs, and moves them to their place.
void ranking_update(struct entrant *entrant);
// From 1. Those who tie share a rank.
int32_t ranking_rank(const struct entrant *entrant);

#endif
