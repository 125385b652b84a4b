// Lists that are separated by commas, in headers and in options.
#ifndef HTTP_LIST_H
#define HTTP_LIST_H

#include <string.h>

// Steps to the next item and returns its length, which is 0 at the end.
static inline size_t http_list_next(const char **item, size_t previous_length) {
    *item += previous_length;
    *item += strspn(*item, ", \t");
    return strcspn(*item, ", \t");
}

#endif
