// What happens to contests with nobody asking: deadlines pass, idle ones leave memory, and those
// that are deleted or expired are taken apart.
#ifndef CONTESTS_UPKEEP_H
#define CONTESTS_UPKEEP_H

#include <stdbool.h>

struct play;

// Does a slice. True if the next should follow at once.
bool contests_sweep(struct play *play);
// Drops what has been idle for just a moment, because memory is short.
void contests_shed(struct play *play);

#endif
