// The checksum that ends every row.
#ifndef STORE_CHECKSUM_H
#define STORE_CHECKSUM_H

#include "store/table.h"

int64_t record_checksum(const struct table *table, const void *record);

#endif
