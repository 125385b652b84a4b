// The budget's verdicts, as results.
#ifndef GAMES_ADMISSION_H
#define GAMES_ADMISSION_H

#include "games/state.h"

enum play_result check_memory(const struct account *account, enum budget_purpose purpose,
                              size_t bytes);
// Spends one of the account's creations, if it has one and room for `bytes`.
enum play_result admit(struct play *play, struct account *account, size_t bytes);

#endif
