// How a record lies in a table. A record is a struct whose members are int64_t or struct bytes.
// Times are Unix milliseconds.
#ifndef STORE_TABLE_H
#define STORE_TABLE_H

#include "base/macros.h"

#include <stdbool.h>
#include <stdint.h>

struct bytes {
    const void *data;
    size_t length;
};

#define BYTES_OF(value) ((struct bytes){&(value), sizeof(value)})

struct column {
    const char *name;
    size_t offset;
    bool is_bytes;
};

// clang-format off
#define COLUMN_AS(name, type, member) \
    {name, offsetof(struct type, member), \
     _Generic(((struct type *)0)->member, struct bytes: true, int64_t: false)}
#define COLUMN(type, member) COLUMN_AS(#member, type, member)
// clang-format on

enum { MAX_RECORD_SIZE = 512 };

// Every row ends in a checksum, because SQLite notices damage to its own structure but not to the
// values in it.
struct table {
    const char *name;
    int keys; // the first columns are the primary key; 0 for a join, which has no checksum
    const struct column *columns;
    int count;
    bool sums_single_bytes; // as format 1 did; later checksums take eight at a time
};

#define TABLE(name, keys, columns)                                                                 \
    { name, keys, columns, COUNT_OF(columns), false }

// What follows the table's name in a statement, such as "WHERE number = ?1". It must be a literal,
// since statements are remembered by its address. ?1 to ?3 are `numbers`, and ?4 is `bytes`.
struct query {
    const char *clause;
    int64_t numbers[3];
    struct bytes bytes;
};

#define QUERY(text, ...) ((struct query){.clause = (text), .numbers = {__VA_ARGS__}})
#define EVERY_ROW QUERY("", 0)

// The record's bytes last only for the call. Returning false says that the record is damaged.
typedef bool record_visitor(void *context, const void *record);

#endif
