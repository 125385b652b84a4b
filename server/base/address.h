// Clients' IP addresses. IPv4 is held in its IPv6-mapped form, so there is one kind.
#ifndef BASE_ADDRESS_H
#define BASE_ADDRESS_H

#include <netinet/in.h>
#include <stdbool.h>
#include <stddef.h>

struct address {
    uint8_t bytes[16];
};

struct network {
    struct address address;
    unsigned bits;
};

struct address address_of_socket(const struct sockaddr *socket_address);
bool address_parse(struct address *address, const char *text, size_t length);
void address_format(char text[INET6_ADDRSTRLEN], const struct address *address);
bool address_is_loopback(const struct address *address);

// What limits are counted by: an IPv4 address, or the /64 that one IPv6 customer is given.
struct address address_client(const struct address *address);

// "10.0.0.1", "10.0.0.0/8" or the like in IPv6.
bool network_parse(struct network *network, const char *text, size_t length);
bool network_contains(const struct network *network, const struct address *address);

#endif
