// A whole copy of a data file as of one moment, which a copy of the file without its WAL is not.
#ifndef STORE_BACKUP_H
#define STORE_BACKUP_H

#include <stdbool.h>

// Copies a file, which a server may be using, to a new one. Logs the cause of a failure.
bool store_backup(const char *path, const char *destination);

#endif
