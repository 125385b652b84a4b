// Fills format 2's tables of games from those of format 1.
#ifndef STORE_MIGRATE_GAMES_2_H
#define STORE_MIGRATE_GAMES_2_H

#include "store/migration.h"

void migrate_games_to_2(struct migration *migration);

#endif
