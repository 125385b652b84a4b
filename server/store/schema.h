// The file's format, and the way to it from each older one. Each function returns an SQLite result.
#ifndef STORE_SCHEMA_H
#define STORE_SCHEMA_H

#include "store/database.h"

enum schema_kind { SCHEMA_EMPTY, SCHEMA_OURS, SCHEMA_NEWER, SCHEMA_FOREIGN };

int schema_identify(sqlite3 *db, enum schema_kind *kind);
// Makes the tables of an empty file, or brings an older file up to date, within the caller's
// transaction.
int schema_update(struct database *database, bool *migrated);
// Checks that every table can be read and, if `whole`, that every page and row is sound.
int schema_check(struct database *database, bool whole);
// Commits a change that changes nothing.
int schema_touch(sqlite3 *db);

#endif
