// Finds a call's fields in a request's query and body.
#ifndef REST_REQUEST_FIELDS_H
#define REST_REQUEST_FIELDS_H

#include "http/http.h"
#include "ops/field.h"

// Reads the query and, with `read_body`, the body, decoding them in place. `fields` is to be freed
// even after a failure.
bool request_read_fields(struct http_request *request, bool read_body, struct fields *fields,
                         struct problem *problem);
// About the most memory that reading a body of fields takes.
size_t request_fields_cost(const struct buffer *body);

#endif
