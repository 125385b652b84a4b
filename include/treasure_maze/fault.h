// Why a request for a game was refused, in words that every front end can pass on.
#ifndef TREASURE_MAZE_FAULT_H
#define TREASURE_MAZE_FAULT_H

typedef enum {
    TM_BAD_FIELD, // a value that the caller chose
    TM_BAD_MAZE,  // the maze itself
    TM_OUT_OF_MEMORY,
} tm_fault_kind;

typedef struct {
    tm_fault_kind kind;
    const char *field; // as the API spells it; NULL with TM_OUT_OF_MEMORY
    char message[224]; // in ASCII; a sentence once the field's name is put before it
} tm_fault;

#endif
