// Who is in a contest, how they prove it, and which maze is theirs to play.
#ifndef CONTESTS_ENTRANTS_H
#define CONTESTS_ENTRANTS_H

#include "contests/keys.h"
#include "contests/terms.h"
#include "games/games.h"

enum play_result entrant_add(struct play *play, struct contest *contest, const char *name,
                             const struct key_hash *token);
// Adds an entrant with a new token, unless the name is taken.
enum play_result entrant_enrol(struct play *play, struct contest *contest, const struct name *name,
                               struct key_text *token);

// `key` may be NULL.
enum play_result contest_check_host(const struct contest *contest, const char *key);
enum play_result contest_check_entrant(const struct contest *contest, const char *key,
                                       struct entrant **entrant);

enum play_result contest_join(struct play *play, struct contest *contest,
                              const struct address *client, const struct name *name,
                              struct key_text *token);
// Corrects `name` to the entrant's own spelling.
enum play_result contest_replace_token(struct play *play, struct contest *contest,
                                       struct name *name, struct key_text *token);

const char *entrant_name(const struct entrant *entrant);
// The entrant's unfinished game; or NULL, and the number of the maze that is due.
enum play_result entrant_next(struct play *play, const struct entrant *entrant, struct game **game,
                              int32_t *maze);
// The blueprint of the maze that is due, if the client has the memory for it.
enum play_result entrant_blueprint(struct play *play, const struct entrant *entrant,
                                   const struct address *client, tm_spec *blueprint);
// Makes that maze their next game, as game_create does.
enum play_result entrant_create_game(struct play *play, const struct address *client,
                                     TreasureMaze *built, struct entrant *entrant,
                                     struct game **game);

#endif
