// The data file as the operating system sees it: its lock, its place, and why it cannot be used.
#ifndef STORE_DATA_FILE_H
#define STORE_DATA_FILE_H

#include <limits.h>
#include <stdbool.h>
#include <sys/types.h>

struct data_file {
    const char *path;
    int lock;   // a descriptor of the file, held with flock; negative if there is none
    off_t size; // when it was opened
    struct file_place {
        char path[PATH_MAX + sizeof "-wal"];
        ino_t inode;
    } places[2]; // of the file and its WAL
};

// Opens or makes the file, and keeps other servers from it. Logs the cause of a failure.
bool data_file_lock(struct data_file *file, const char *path);
// Call last, because closing any descriptor of a file drops the process's POSIX locks on it.
void data_file_unlock(struct data_file *file);

// Once SQLite has made the files beside `full_path`: makes them private, and notes where they are.
void data_file_settle(struct data_file *file, const char *full_path);
// Whether the next start would find what is written now.
bool data_file_is_in_place(const struct data_file *file);

// Logs why opening came to this SQLite result. True, with nothing logged, for SQLITE_OK.
bool data_file_report(const struct data_file *file, int result);

#endif
