// SQLite writes each page of a commit to the WAL in two system calls. This gathers them, so that a
// whole commit takes two.
#ifndef STORE_WAL_BUFFER_H
#define STORE_WAL_BUFFER_H

// The name of a VFS that does so over SQLite's default one.
const char *wal_buffer_vfs(void);

#endif
