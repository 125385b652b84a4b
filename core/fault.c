#include "fault.h"

#include <stdarg.h>
#include <stdio.h>

void tm_fault_set(tm_fault *fault, tm_fault_kind kind, const char *field, const char *format, ...) {
    fault->kind = kind;
    fault->field = field;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(fault->message, sizeof fault->message, format, arguments);
    va_end(arguments);
}
