#include "base/address.h"

#include <arpa/inet.h>
#include <ctype.h>
#include <string.h>

static const uint8_t ipv4_prefix[12] = {[10] = 0xff, [11] = 0xff};

static bool is_ipv4(const struct address *address) {
    return memcmp(address->bytes, ipv4_prefix, sizeof ipv4_prefix) == 0;
}

static struct address from_ipv4(const struct in_addr *ipv4) {
    struct address address;
    memcpy(address.bytes, ipv4_prefix, sizeof ipv4_prefix);
    memcpy(address.bytes + sizeof ipv4_prefix, ipv4, sizeof *ipv4);
    return address;
}

struct address address_of_socket(const struct sockaddr *socket_address) {
    if (socket_address->sa_family == AF_INET) {
        return from_ipv4(&((const struct sockaddr_in *)socket_address)->sin_addr);
    }
    struct address address;
    memcpy(&address, &((const struct sockaddr_in6 *)socket_address)->sin6_addr, sizeof address);
    return address;
}

bool address_parse(struct address *address, const char *text, size_t length) {
    char copy[INET6_ADDRSTRLEN] = "";
    if (length >= sizeof copy) {
        return false;
    }
    memcpy(copy, text, length);
    struct in_addr ipv4;
    if (inet_pton(AF_INET, copy, &ipv4) == 1) {
        *address = from_ipv4(&ipv4);
        return true;
    }
    return inet_pton(AF_INET6, copy, address->bytes) == 1;
}

void address_format(char text[INET6_ADDRSTRLEN], const struct address *address) {
    if (is_ipv4(address)) {
        inet_ntop(AF_INET, address->bytes + sizeof ipv4_prefix, text, INET6_ADDRSTRLEN);
    } else {
        inet_ntop(AF_INET6, address->bytes, text, INET6_ADDRSTRLEN);
    }
}

bool address_is_loopback(const struct address *address) {
    return is_ipv4(address) ? address->bytes[sizeof ipv4_prefix] == IN_LOOPBACKNET
                            : memcmp(address, &in6addr_loopback, sizeof *address) == 0;
}

struct address address_client(const struct address *address) {
    struct address client = *address;
    if (!is_ipv4(address)) {
        memset(client.bytes + 8, 0, 8);
    }
    return client;
}

bool network_parse(struct network *network, const char *text, size_t length) {
    const char *end = text + length;
    const char *slash = memchr(text, '/', length);
    network->bits = 128;
    if (!address_parse(&network->address, text, slash ? (size_t)(slash - text) : length)) {
        return false;
    }
    if (!slash) {
        return true;
    }
    unsigned bits = 0;
    const char *digit = slash + 1;
    for (; digit < end && isdigit((unsigned char)*digit) && bits <= 128; digit++) {
        bits = bits * 10 + (unsigned)(*digit - '0');
    }
    network->bits = memchr(text, ':', length) ? bits : bits + 8 * sizeof ipv4_prefix;
    return digit == end && digit > slash + 1 && network->bits <= 128;
}

bool network_contains(const struct network *network, const struct address *address) {
    size_t whole = network->bits / 8;
    unsigned spare = network->bits % 8;
    return memcmp(network->address.bytes, address->bytes, whole) == 0 &&
           (spare == 0 ||
            (network->address.bytes[whole] ^ address->bytes[whole]) >> (8 - spare) == 0);
}
