// The routes that are no operation: the page, the API's own documents, health and metrics. They
// are answered at once, and ignore their query.
#ifndef REST_SITE_H
#define REST_SITE_H

#include "rest/monitor.h"

struct site {
    const struct ops *ops;
    const struct monitor *monitor;
};

typedef void site_answer(const struct site *site, struct http_exchange *exchange);

// NULL if there is none.
site_answer *site_answer_named(const char *name);

#endif
