#include "options.h"

#include "base/clock.h"
#include "base/log.h"
#include "base/macros.h"

#include <ctype.h>
#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>
#include <strings.h>

#define MAX_QUANTITY (INT64_C(1) << 44)

struct unit {
    const char *suffix;
    int64_t factor;
};

static const struct unit no_units[] = {{"", 1}, {0}};
static const struct unit time_units[] = {
    {"", SECOND_MS}, {"s", SECOND_MS}, {"m", MINUTE_MS}, {"h", HOUR_MS}, {"d", DAY_MS}, {0},
};
static const struct unit size_units[] = {
    {"", 1},
    {"K", 1 << 10},
    {"KB", 1 << 10},
    {"KiB", 1 << 10},
    {"M", 1 << 20},
    {"MB", 1 << 20},
    {"MiB", 1 << 20},
    {"G", 1 << 30},
    {"GB", 1 << 30},
    {"GiB", 1 << 30},
    {0},
};

static bool parse_quantity(int64_t *value, const char *text, const struct unit *unit, int64_t least,
                           int64_t most) {
    char *suffix = NULL;
    long long number = strtoll(text, &suffix, 10);
    while (unit->suffix && strcasecmp(suffix, unit->suffix) != 0) {
        unit++;
    }
    if (!isdigit((unsigned char)*text) || !unit->suffix || number > most / unit->factor) {
        return false;
    }
    *value = number * unit->factor;
    return *value >= least;
}

static bool set_host(struct options *options, const char *text) {
    options->http.host = text;
    return true;
}

static bool set_port(struct options *options, const char *text) {
    return parse_quantity(&options->http.port, text, no_units, 0, UINT16_MAX);
}

static bool set_data(struct options *options, const char *text) {
    options->play.data_file = strcmp(text, "none") == 0 ? NULL : text;
    return true;
}

static bool set_game_ttl(struct options *options, const char *text) {
    return parse_quantity(&options->play.game_ttl_ms, text, time_units, 1, MAX_QUANTITY);
}

static bool set_max_memory(struct options *options, const char *text) {
    int64_t most = sizeof(size_t) < sizeof(int64_t) ? INT32_MAX : MAX_QUANTITY;
    return parse_quantity(&options->max_memory, text, size_units, 1 << 16, most);
}

static bool set_max_data(struct options *options, const char *text) {
    return parse_quantity(&options->play.max_data, text, size_units, 1 << 20, MAX_QUANTITY);
}

static bool set_shard(struct options *options, const char *text) {
    options->play.is_shard = true;
    return parse_quantity(&options->play.shard, text, no_units, 0, UINT8_MAX);
}

static bool set_create_rate(struct options *options, const char *text) {
    return parse_quantity(&options->create_rate, text, no_units, 0, INT32_MAX);
}

static bool set_max_connections(struct options *options, const char *text) {
    return parse_quantity(&options->http.max_connections, text, no_units, 1, 1000000);
}

static bool set_request_timeout(struct options *options, const char *text) {
    return parse_quantity(&options->http.request_timeout_ms, text, time_units, 1, DAY_MS);
}

// A browser sends just a scheme, a host and perhaps a port, so anything else would never match.
static bool is_origin(const char *text, size_t length) {
    const char *host = memmem(text, length, "://", 3);
    if (!host) {
        return length == 1 && *text == '*';
    }
    host += 3;
    size_t host_length = (size_t)(text + length - host);
    return host_length > 0 && !memchr(host, '/', host_length) && !memchr(host, '*', host_length);
}

static bool set_cors_origin(struct options *options, const char *text) {
    options->http.cors_origins = text;
    for (size_t length = 0; (length = http_list_next(&text, length)) > 0;) {
        if (!is_origin(text, length)) {
            return false;
        }
    }
    return true;
}

// The port is never compared, so a name with a port or a scheme would match nothing.
static bool set_allowed_host(struct options *options, const char *text) {
    options->http.allowed_hosts = text;
    for (size_t length = 0; (length = http_list_next(&text, length)) > 0;) {
        if (strcspn(text, ":/*") < length && !(length == 1 && *text == '*')) {
            return false;
        }
    }
    return true;
}

static bool set_trusted_proxy(struct options *options, const char *text) {
    struct http_options *http = &options->http;
    http->trusted_proxy_count = 0;
    for (size_t length = 0; (length = http_list_next(&text, length)) > 0;) {
        if (http->trusted_proxy_count == HTTP_MAX_PROXIES ||
            !network_parse(&http->trusted_proxies[http->trusted_proxy_count++], text, length)) {
            return false;
        }
    }
    return true;
}

static bool set_access_log(struct options *options, const char *text) {
    options->rest.access_log = text;
    return true;
}

static bool set_operator_key(struct options *options, const char *text) {
    options->operator_key = text;
    size_t length = 0;
    while (isgraph((unsigned char)text[length])) {
        length++;
    }
    return length >= 16 && !text[length];
}

static bool set_backup(struct options *options, const char *text) {
    options->backup_file = text;
    return true;
}

// One whose command is COMMAND_SERVE is a setting, and has a variable too.
static const struct option_spec {
    const char *name;
    const char *argument; // NULL if it takes none
    enum command command;
    bool (*set)(struct options *options, const char *text);
    const char *usual;
    const char *help; // completes "must be ..." too
} specs[] = {
    {"host", "ADDRESS", COMMAND_SERVE, set_host, "127.0.0.1",
     "the address to listen on; 0.0.0.0 or :: lets other machines in"},
    {"port", "PORT", COMMAND_SERVE, set_port, "8080", "a port up to 65535; 0 picks a free one"},
    {"data", "FILE", COMMAND_SERVE, set_data, "treasure-maze.db",
     "the file that games are kept in; none keeps them in memory only"},
    {"game-ttl", "TIME", COMMAND_SERVE, set_game_ttl, "7d",
     "how long an untouched game is kept, such as 90s, 30m, 12h or 7d"},
    {"max-memory", "SIZE", COMMAND_SERVE, set_max_memory, NULL,
     "the memory for games in use, from 64K; by default 1G, or half the cgroup's"},
    {"max-data", "SIZE", COMMAND_SERVE, set_max_data, "16G",
     "the most that the data file may hold, from 1M, such as 500M or 100G"},
    {"shard", "NUMBER", COMMAND_SERVE, set_shard, NULL,
     "this server's number behind a proxy, from 0 to 255, which ends its ids"},
    {"create-rate", "COUNT", COMMAND_SERVE, set_create_rate, "1000",
     "new games a second for each address; 0 lifts that and its shares"},
    {"max-connections", "COUNT", COMMAND_SERVE, set_max_connections, "16384",
     "the most connections at once, from 1 to 1000000"},
    {"request-timeout", "TIME", COMMAND_SERVE, set_request_timeout, "30s",
     "how long a client may take over a request, such as 30s or 2m"},
    {"cors-origin", "ORIGINS", COMMAND_SERVE, set_cors_origin, NULL,
     "origins whose pages may call the API, as https://example.org,... or *"},
    {"allowed-host", "NAMES", COMMAND_SERVE, set_allowed_host, NULL,
     "host names to answer to besides localhost, as maze.example.org,... or *"},
    {"trusted-proxy", "ADDRESSES", COMMAND_SERVE, set_trusted_proxy, NULL,
     "up to 16 proxies whose X-Forwarded-For is believed, as ::1,10.0.0.0/8"},
    {"access-log", "FILE", COMMAND_SERVE, set_access_log, NULL,
     "a file that gets a line for each request; - is standard output"},
    {"operator-key", "KEY", COMMAND_SERVE, set_operator_key, NULL,
     "a key for /api/operator, of 16 or more ASCII characters with no spaces"},
    {"backup", "FILE", COMMAND_BACKUP, set_backup, NULL,
     "a new file to copy --data to, even while a server is using it"},
    {"healthcheck", NULL, COMMAND_HEALTHCHECK, NULL, NULL,
     "exit with 0 if a server at --host and --port is healthy"},
    {"version", NULL, COMMAND_VERSION, NULL, NULL, "print the version"},
    {"help", NULL, COMMAND_HELP, NULL, NULL, "print this text"},
};

void options_print_help(void) {
    printf("Usage: treasure-maze [OPTION]...\nServes the Treasure Maze game and its API.\n\n");
    for (const struct option_spec *spec = specs; spec < specs + COUNT_OF(specs); spec++) {
        printf("  --%s%s%s", spec->name, spec->argument ? " " : "",
               spec->argument ? spec->argument : "");
        if (spec->usual) {
            printf(" (default %s)", spec->usual);
        }
        printf("\n      %s\n", spec->help);
    }
    printf("\nEach option above --backup can also be a variable: TREASURE_MAZE_PORT,\n"
           "TREASURE_MAZE_GAME_TTL and so on. The command line overrules the variable.\n"
           "PORT, which hosting services set, is used if no other port is given.\n");
}

static bool apply(struct options *options, const struct option_spec *spec, const char *text,
                  const char *prefix, const char *source) {
    if (spec->command != COMMAND_SERVE) {
        options->command = spec->command;
    }
    const char *shown = spec->set == set_operator_key ? "..." : text;
    return !spec->set || (*text && spec->set(options, text)) ||
           log_failure("%s%s is \"%s\", but must be %s", prefix, source, shown, spec->help);
}

// NULL unless the variable holds a setting. For a Service named treasure-maze, Kubernetes sets
// TREASURE_MAZE_PORT to tcp://ADDRESS:PORT in every pod.
static const char *setting_in(const char *variable) {
    const char *text = getenv(variable);
    return text && *text && strncmp(text, "tcp://", strlen("tcp://")) != 0 ? text : NULL;
}

// For a setting that the command line does not give.
static bool apply_variable(struct options *options, const struct option_spec *spec) {
    char variable[64] = "TREASURE_MAZE_";
    char *end = variable + strlen(variable);
    for (const char *letter = spec->name; *letter; letter++) {
        *end++ = (char)(*letter == '-' ? '_' : toupper((unsigned char)*letter));
    }
    const char *source = spec->set == set_port && !setting_in(variable) ? "PORT" : variable;
    const char *text = setting_in(source);
    text = text ? text : spec->usual;
    return !text || apply(options, spec, text, "", source);
}

static bool apply_arguments(struct options *options, int argc, char **argv, bool *given) {
    struct option known[COUNT_OF(specs) + 1] = {0};
    for (size_t i = 0; i < COUNT_OF(specs); i++) {
        known[i].name = specs[i].name;
        known[i].has_arg = specs[i].argument ? required_argument : no_argument;
    }
    // getopt_long reports an unknown option or a missing value itself.
    for (int found = 0, i = 0; (found = getopt_long(argc, argv, "h", known, &i)) != -1;) {
        if (found == 'h') {
            options->command = COMMAND_HELP;
        } else if (found != 0) {
            return log_failure("see --help");
        } else if (!(given[i] = apply(options, &specs[i], optarg, "--", specs[i].name))) {
            return false;
        }
    }
    return optind == argc || log_failure("unexpected argument \"%s\"; see --help", argv[optind]);
}

bool options_parse(struct options *options, int argc, char **argv) {
    *options = (struct options){.command = COMMAND_SERVE};
    bool given[COUNT_OF(specs)] = {false};
    if (!apply_arguments(options, argc, argv, given)) {
        return false;
    }
    bool needs_settings = options->command != COMMAND_HELP && options->command != COMMAND_VERSION;
    for (size_t i = 0; i < COUNT_OF(specs) && needs_settings; i++) {
        if (specs[i].command == COMMAND_SERVE && !given[i] && !apply_variable(options, &specs[i])) {
            return false;
        }
    }
    return true;
}
