// Room for what is kept: in the data file or, without one, in memory. Each client has a share.
#ifndef GAMES_ROOM_H
#define GAMES_ROOM_H

#include "games/state.h"

enum play_result room_check_memory(const struct account *account, enum budget_purpose purpose,
                                   size_t bytes);

// Whether the client may keep `bytes` more. A NULL account stands for memory having run out.
enum play_result room_check(const struct play *play, const struct account *account, size_t bytes);
// The most that one client could ever keep.
size_t room_share(const struct play *play);
// Whether a history may grow by so much. That may use room which creations may not.
enum play_result room_check_growth(const struct play *play, const struct account *account,
                                   size_t bytes);
// Notes room taken, or given back. The next commit stores the total, so a change that is undone
// must reverse this.
void room_adjust(struct play *play, struct account *account, int64_t bytes, int64_t games);

// Notes the memory of something that can be read again from the data file, if there is one.
void room_adjust_memory(struct play *play, struct account *account, size_t before, size_t after);

// Spends `count` of the account's creations, if it has them and room for `bytes`. Unless `wait_ms`
// is NULL, a creation that is due shortly is granted, and the caller must wait that long.
enum play_result room_admit(struct play *play, struct account *account, size_t bytes, size_t count,
                            int64_t *wait_ms);

// Compares the count with the file's real size.
void room_measure(struct play *play);
// Commits what the store has gathered, along with the totals.
bool room_commit(struct play *play);
// Only puts the totals in the transaction.
void room_save(struct play *play);

#endif
