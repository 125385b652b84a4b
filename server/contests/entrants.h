// Who is in a contest, and how they prove it.
#ifndef CONTESTS_ENTRANTS_H
#define CONTESTS_ENTRANTS_H

#include "contests/keys.h"
#include "contests/roster.h"
#include "games/result.h"

struct contest;
struct entrant;
struct play;

// Who a key belongs to. Neither, if it is NULL or unknown.
struct caller {
    bool is_host;
    struct entrant *entrant;
};

struct caller contest_identify(const struct contest *contest, const char *key);
enum play_result contest_find_entrant(const struct contest *contest, const struct name *name,
                                      struct entrant **entrant);
// A number by which to find them again; it is not for showing. They are NULL once removed.
int32_t entrant_entry(const struct entrant *entrant);
struct entrant *contest_entrant(const struct contest *contest, int32_t entry);

// The host adds someone, at any time until the contest is revealed.
enum play_result contest_add_entrant(struct play *play, struct contest *contest,
                                     const char *host_key, const struct roster_entry *entry,
                                     struct entrant **entrant);
// Gives `next` all of the contest's entrants, with their tokens.
enum play_result contest_copy_entrants(struct play *play, struct contest *next,
                                       const struct contest *contest);
// Enters an open contest with a token of the entrant's own. Sending both again changes nothing.
enum play_result contest_join(struct play *play, struct contest *contest, const struct name *name,
                              const struct key_text *token, struct entrant **entrant, bool *is_new);

// False unless the token is one that the holder of this host key issued.
bool entrant_token(const struct entrant *entrant, const char *host_key, struct key_text *token);
// Their unfinished game gets a new id too, since the old token's holder may know the old one.
enum play_result entrant_replace_token(struct play *play, struct entrant *entrant,
                                       const char *host_key);
// A time of 0 takes an extension away.
enum play_result entrant_extend(struct play *play, struct entrant *entrant, int64_t closes_at);
// With their games.
enum play_result entrant_remove(struct play *play, struct entrant *entrant);

#endif
