// The ceiling: libmicrohttpd, set up as the server sets it up, giving its argument as every reply.
#include <microhttpd.h>
#include <netinet/in.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>

static enum MHD_Result answer(void *response, struct MHD_Connection *connection, const char *url,
                              const char *method, const char *version, const char *data,
                              size_t *size, void **context) {
    (void)url, (void)method, (void)version, (void)data;
    if (!*context || *size > 0) {
        *context = response;
        *size = 0;
        return MHD_YES;
    }
    return MHD_queue_response(connection, MHD_HTTP_OK, response);
}

int main(int argc, char **argv) {
    if (argc != 2) {
        return 2;
    }
    signal(SIGPIPE, SIG_IGN);
    struct MHD_Response *response =
        MHD_create_response_from_buffer(strlen(argv[1]), argv[1], MHD_RESPMEM_PERSISTENT);
    MHD_add_response_header(response, "Content-Type", "application/json");
    struct sockaddr_in loopback = {.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    struct MHD_Daemon *daemon =
        MHD_start_daemon(MHD_USE_EPOLL | MHD_USE_TURBO, 0, NULL, NULL, answer, response,
                         MHD_OPTION_SOCK_ADDR, &loopback, MHD_OPTION_CONNECTION_MEMORY_LIMIT,
                         (size_t)16 * 1024, MHD_OPTION_CONNECTION_LIMIT, 16384U,
                         MHD_OPTION_LISTEN_BACKLOG_SIZE, SOMAXCONN, MHD_OPTION_END);
    if (!daemon) {
        return 1;
    }
    printf("listening on http://127.0.0.1:%u\n",
           MHD_get_daemon_info(daemon, MHD_DAEMON_INFO_BIND_PORT)->port);
    fflush(stdout);
    while (MHD_run_wait(daemon, -1) == MHD_YES) {
    }
    return 1;
}
