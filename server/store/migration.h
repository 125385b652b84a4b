// What the steps of a migration share.
#ifndef STORE_MIGRATION_H
#define STORE_MIGRATION_H

#include "store/database.h"

struct migration {
    struct database *database;
    int result;            // of the steps so far
    struct buffer scratch; // for a step's own use
};

// Writes what stands for one old record in the new tables. Returns an SQLite result.
typedef int record_converter(struct migration *migration, const void *old);

// Each of these does nothing after a failure.
// Checks and converts every row of an old table.
void migration_convert(struct migration *migration, const struct table *old,
                       record_converter *convert);
void migration_run(struct migration *migration, int (*step)(struct database *database));

#endif
