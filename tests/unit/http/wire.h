// The HTTP layer and its clients in one thread, on loopback, so that a test decides what runs when.
#ifndef TESTS_HTTP_WIRE_H
#define TESTS_HTTP_WIRE_H

#include "../store/scratch.h"
#include "http/http.h"

enum { MAX_CLIENTS = 64 };

// It sends one request in HTTP/1.0, so a reply has no chunks and ends with its connection.
struct client {
    int socket;
    struct buffer received;
    bool has_all;
    unsigned status; // these three are set once the head has come
    const char *body;
    size_t length;
};

struct wire {
    struct budget budget;
    struct http_server *http;
    void (*run)(void); // one pass of the loop; at first, of the HTTP layer alone
    struct client clients[MAX_CLIENTS];
    size_t client_count;
};

extern struct wire wire;

// The caller then gives `wire.http` its application.
void wire_begin(size_t memory_limit);
// Stops the server, and frees the clients.
void wire_stop(void);
// Checks that all memory was given back.
void wire_end(void);

// `head` is a method and a target. `headers` is empty, or lines that end in CRLF.
struct client *client_send(const char *head, const char *headers, const char *body, size_t length);
// Runs the loop until the whole reply has come, or the head of an event stream.
struct client *client_await(struct client *client);
bool client_has_header(const struct client *client, const char *line);
void client_hang_up(struct client *client);

#endif
