// What play_open needs in order to keep contests along with the games.
#ifndef CONTESTS_EXTENSION_H
#define CONTESTS_EXTENSION_H

#include "games/owner.h"

extern const struct play_extension contests_extension;

#endif
