// Fills format 2's tables of contests from those of format 1.
#ifndef STORE_MIGRATE_CONTESTS_2_H
#define STORE_MIGRATE_CONTESTS_2_H

#include "store/migration.h"

void migrate_contests_to_2(struct migration *migration);

#endif
