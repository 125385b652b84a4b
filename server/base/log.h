// Messages for the operator, on standard error. None may hold a key, an id or a token.
#ifndef BASE_LOG_H
#define BASE_LOG_H

#include <stdbool.h>

void log_line(const char *format, ...) __attribute__((format(printf, 1, 2)));

// Logs, and is false, for `return log_failure(...)`.
#define log_failure(...) (log_line(__VA_ARGS__), false)

#endif
