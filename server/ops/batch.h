// What the forms of a batch share.
#ifndef OPS_BATCH_H
#define OPS_BATCH_H

enum { MAX_BATCH = 4096 };

#endif
