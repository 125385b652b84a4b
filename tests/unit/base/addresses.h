#ifndef TESTS_BASE_ADDRESSES_H
#define TESTS_BASE_ADDRESSES_H

#include "../core/fixtures.h"
#include "base/address.h"

static inline struct address address_from(const char *text) {
    struct address address;
    assert_true(address_parse(&address, text, strlen(text)));
    return address;
}

#endif
