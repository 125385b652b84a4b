// One request's life: its headers, its body, its wait for the application, and its end.
#ifndef HTTP_EXCHANGE_H
#define HTTP_EXCHANGE_H

#include "http/response_pool.h"
#include "http/stream.h"

// What a server's exchanges share.
struct exchanges {
    struct http_options options;
    struct http_app app;
    struct budget *budget;
    struct connections *connections;
    struct streams *streams;
    struct response_pool pool;
    uint64_t run;  // counts calls of http_run
    bool stopping; // the application takes no more requests
    size_t count;
};

// libmicrohttpd's callbacks, in the order of a request's life.
void *exchange_begin(void *exchanges, const char *target, struct MHD_Connection *handle);
enum MHD_Result exchange_advance(void *exchanges, struct MHD_Connection *handle, const char *url,
                                 const char *method, const char *version, const char *data,
                                 size_t *size, void **context);
void exchange_end(void *exchanges, struct MHD_Connection *handle, void **context,
                  enum MHD_RequestTerminationCode reason);

#endif
