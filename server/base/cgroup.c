#include "base/cgroup.h"

#include <limits.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// Version 1 writes "no limit" as a number near 2^63.
#define NO_LIMIT ((uint64_t)(SIZE_MAX / 4))

static uint64_t number_in(const char *path) {
    FILE *file = fopen(path, "re");
    char text[32] = "";
    bool has_text = file && fgets(text, sizeof text, file);
    if (file) {
        (void)fclose(file);
    }
    uint64_t number = has_text ? strtoull(text, NULL, 10) : 0; // "max" gives 0
    return number > 0 ? number : NO_LIMIT;
}

// In a container the group's own folder may be mounted as the top, so every level is tried.
static uint64_t lowest_above(const char *root, const char *mount, char *group, const char *name) {
    uint64_t lowest = NO_LIMIT;
    for (char *end = group + strlen(group); end; end = strrchr(group, '/')) {
        *end = '\0';
        char path[2 * PATH_MAX];
        (void)snprintf(path, sizeof path, "%s/sys/fs/cgroup%s%s/%s", root, mount, group, name);
        uint64_t limit = number_in(path);
        lowest = limit < lowest ? limit : lowest;
    }
    return lowest;
}

// A line is "ID:CONTROLLERS:GROUP", and version 2's names no controller.
static uint64_t limit_by_line(const char *root, char *line) {
    strsep(&line, ":");
    const char *controllers = strsep(&line, ":");
    char *group = strsep(&line, "\n");
    if (group && *controllers == '\0') {
        return lowest_above(root, "", group, "memory.max");
    }
    return group && strstr(controllers, "memory")
               ? lowest_above(root, "/memory", group, "memory.limit_in_bytes")
               : NO_LIMIT;
}

size_t cgroup_memory_limit(const char *root) {
    char line[PATH_MAX];
    (void)snprintf(line, sizeof line, "%s/proc/self/cgroup", root);
    FILE *file = fopen(line, "re");
    if (!file) {
        return 0;
    }
    uint64_t lowest = NO_LIMIT;
    while (fgets(line, sizeof line, file)) {
        uint64_t limit = limit_by_line(root, line);
        lowest = limit < lowest ? limit : lowest;
    }
    (void)fclose(file);
    return lowest < NO_LIMIT ? (size_t)lowest : 0;
}
