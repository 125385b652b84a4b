// Plays a script of requests, and checks what holds for any reply.
//
// Requests are separated by lines of "--". Each is a line "METHOD TARGET [KEY [LAST-EVENT-ID]]" and
// then its body. $g, $w and $c stand for the latest game's id and watchId and the latest contest's
// id; $p for the game before that; $h and $t for the latest host key and token.
#ifndef TESTS_REST_SCRIPT_H
#define TESTS_REST_SCRIPT_H

#include "server.h"

// The server must have begun. With `may_drop`, it may close a connection instead of replying.
void play_script(const char *script, size_t size, bool may_drop);

#endif
