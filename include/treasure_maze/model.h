// A world as a Markov decision process, made by trying tm_step from every state. A state is a cell
// and whether the key is held, so a revisit pays as a step does, and coins are floor.
#ifndef TREASURE_MAZE_MODEL_H
#define TREASURE_MAZE_MODEL_H

#include <treasure_maze/policy.h>
#include <treasure_maze/step.h>

enum { TM_NO_STATE = -1 };

typedef struct {
    tm_cell cell;
    bool has_key;
    bool is_free;     // a random start may be here
    tm_ending ending; // unless TM_END_NONE, the game is over and no action is taken
} tm_model_state;

// What comes of going one way from a state, whether by choice or by a slip.
typedef struct {
    double reward;
    int32_t next;
    int32_t onward; // `next` or, if the move ends the game, the model's `count`
} tm_edge;

// Read the fields freely. States are in reading order, and then again for when the key is held.
typedef struct {
    tm_grid size; // without cells
    tm_rules rules;
    bool exact;   // the game pays as the model does, whatever the path
    bool has_key; // the world has one
    int32_t count;
    int32_t start;
    tm_model_state *states;
    int32_t *state_at; // by tm_policy_index; TM_NO_STATE where the player cannot be
    tm_edge (*edges)[TM_ACTION_COUNT];
    // The edges into state s, each as its state * TM_ACTION_COUNT + its heading, are those in
    // `entries` from `first_entry[s]` up to `first_entry[s + 1]`.
    int32_t *first_entry;
    int32_t *entries;
} tm_model;

// The maze's start is the episode's, to which a pit may send the player. False if memory runs out.
bool tm_model_init(tm_model *model, const tm_maze *maze, const tm_rules *rules);
// Leaves the model zeroed, and accepts a zeroed one.
void tm_model_free(tm_model *model);

typedef struct {
    double chance;
    int32_t next;
    double reward;
    bool terminated;
} tm_transition;

enum { TM_MOST_TRANSITIONS = 3 };

// Lists an outcome for each way that the action may go, and returns their count. Two may be alike.
// There are none from a state that ends the game.
size_t tm_model_transitions(const tm_model *model, int32_t state, tm_action action,
                            tm_transition transitions[TM_MOST_TRANSITIONS]);

#endif
