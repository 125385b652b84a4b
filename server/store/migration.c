#include "store/migration.h"

struct conversion {
    struct migration *migration;
    record_converter *convert;
};

static bool convert_record(void *context, const void *old) {
    const struct conversion *conversion = context;
    conversion->migration->result = conversion->convert(conversion->migration, old);
    return conversion->migration->result == SQLITE_OK;
}

void migration_convert(struct migration *migration, const struct table *old,
                       record_converter *convert) {
    if (migration->result == SQLITE_OK) {
        int reading = database_read(migration->database, old, EVERY_ROW, convert_record,
                                    &(struct conversion){migration, convert});
        migration->result = migration->result ? migration->result : reading;
    }
}

void migration_run(struct migration *migration, int (*step)(struct database *database)) {
    if (migration->result == SQLITE_OK) {
        migration->result = step(migration->database);
    }
}
