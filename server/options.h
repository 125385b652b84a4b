// The command line, and the variables that stand in for it.
#ifndef OPTIONS_H
#define OPTIONS_H

#include "rest/rest.h"

enum command { COMMAND_SERVE, COMMAND_HELP, COMMAND_VERSION, COMMAND_HEALTHCHECK, COMMAND_BACKUP };

struct options {
    enum command command;
    const char *backup_file;
    const char *operator_key;
    struct http_options http;
    struct play_options play;
    struct rest_options rest;
    int64_t max_memory; // 0 if it was not given
    int64_t create_rate;
};

// Logs what is wrong and returns false on failure.
bool options_parse(struct options *options, int argc, char **argv);
void options_print_help(void);

#endif
