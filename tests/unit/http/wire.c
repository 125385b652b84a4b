#include "wire.h"

#include "base/clock.h"

#include <errno.h>
#include <signal.h>
#include <unistd.h>

// Passes that a reply can take with no other thread involved.
enum { EAGER_PASSES = 16, READ_SIZE = 16 * 1024 };

struct wire wire;

static void run_http(void) {
    http_run(wire.http);
}

void wire_begin(size_t memory_limit) {
    signal(SIGPIPE, SIG_IGN);
    wire = (struct wire){.budget.limit = memory_limit, .run = run_http};
    const struct http_options options = {
        .host = "127.0.0.1",
        .max_connections = 4 * MAX_CLIENTS,
        .request_timeout_ms = HOUR_MS,
    };
    wire.http = http_start(&options, &wire.budget);
    assert_non_null(wire.http);
}

void wire_stop(void) {
    http_stop(wire.http);
    for (size_t i = 0; i < wire.client_count; i++) {
        client_hang_up(&wire.clients[i]);
        buffer_free(&wire.clients[i].received);
    }
}

void wire_end(void) {
    assert_int_equal(wire.budget.used, 0);
    budget_free(&wire.budget);
}

static struct client *client_connect(void) {
    assert_true(wire.client_count < MAX_CLIENTS);
    struct client *client = &wire.clients[wire.client_count++];
    client->socket = socket(AF_INET, SOCK_STREAM, 0);
    const struct sockaddr_in server = {
        .sin_family = AF_INET,
        .sin_port = htons((uint16_t)http_port(wire.http)),
        .sin_addr = {htonl(INADDR_LOOPBACK)},
    };
    // libFuzzer's timer interrupts system calls.
    while (connect(client->socket, (const struct sockaddr *)&server, sizeof server) != 0) {
        assert_int_equal(errno, EINTR);
    }
    return client;
}

struct client *client_send(const char *head, const char *headers, const char *body, size_t length) {
    struct client *client = client_connect();
    struct buffer request = {0};
    buffer_printf(&request, "%s HTTP/1.0\r\n%sContent-Length: %zu\r\n\r\n", head, headers, length);
    buffer_append(&request, body, length);
    for (size_t sent = 0; sent < request.length;) {
        ssize_t count =
            send(client->socket, request.data + sent, request.length - sent, MSG_DONTWAIT);
        if (count < 0) {
            assert_int_equal(errno, EAGAIN);
            wire.run();
        } else {
            sent += (size_t)count;
        }
    }
    buffer_free(&request);
    return client;
}

// False if nothing has come.
static bool receive(struct client *client) {
    struct buffer *received = &client->received;
    ssize_t count = recv(client->socket, buffer_room(received, READ_SIZE), READ_SIZE, MSG_DONTWAIT);
    client->has_all = count == 0 || (count < 0 && errno != EAGAIN);
    received->length += count > 0 ? (size_t)count : 0;
    received->data[received->length] = '\0';
    const char *head_end = strstr(received->data, "\r\n\r\n");
    if (head_end) {
        client->status = (unsigned)strtoul(strchr(received->data, ' '), NULL, 10);
        client->body = head_end + strlen("\r\n\r\n");
        client->length = (size_t)(received->data + received->length - client->body);
    }
    return count > 0;
}

struct client *client_await(struct client *client) {
    int64_t since = clock_steady_ms();
    for (int idle = 0; !client->has_all && !client_has_header(client, "text/event-stream");) {
        wire.run();
        idle = receive(client) ? 0 : idle + 1;
        if (idle > EAGER_PASSES) {
            keep_waiting(since);
        }
    }
    return client;
}

bool client_has_header(const struct client *client, const char *line) {
    const char *head = client->received.data;
    return client->body && memmem(head, (size_t)(client->body - head), line, strlen(line));
}

// With a reset, which leaves no port waiting to time out.
void client_hang_up(struct client *client) {
    if (client->socket >= 0) {
        const struct linger at_once = {.l_onoff = true};
        setsockopt(client->socket, SOL_SOCKET, SO_LINGER, &at_once, sizeof at_once);
        close(client->socket);
        client->socket = -1;
    }
}
