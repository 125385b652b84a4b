#include "ops/reading_views.h"

#include "ops/json_output.h"
#include "ops/maze_fields.h"

static void put_legend(struct buffer *out, const tm_reading *reading) {
    open_object(out, "legend");
    for (tm_role role = 0; role < TM_ROLE_COUNT; role++) {
        bool begun = false;
        for (int i = 0; i < reading->symbol_count; i++) {
            if (reading->symbols[i].role != role) {
                continue;
            }
            if (!begun) {
                open_array(out, tm_role_names[role]);
            }
            put_text(out, NULL, reading->symbols[i].text);
            begun = true;
        }
        if (begun) {
            close_array(out);
        }
    }
    close_object(out);
}

void put_reading(struct buffer *out, const tm_reading *reading) {
    open_object(out, "read");
    put_word(out, "format", reading->format);
    put_int(out, "rows", reading->maze.grid.rows);
    put_int(out, "cols", reading->maze.grid.cols);
    bool is_digit = strcmp(reading->wall, "0") == 0 || strcmp(reading->wall, "1") == 0;
    if (is_digit && strcmp(reading->format, "matrix") == 0) {
        put_int(out, "wall", reading->wall[0] - '0');
    } else {
        put_text(out, "wall", reading->wall);
    }
    put_cell(out, "start", reading->maze.start);
    put_cell(out, "target", reading->maze.target);
    put_legend(out, reading);
    open_array(out, "ignored");
    for (int i = 0; i < reading->ignored_count; i++) {
        put_int(out, NULL, reading->ignored[i]);
    }
    close_array(out);
    close_object(out);
}

static void put_symbols(struct buffer *out, const tm_reading *reading) {
    open_array(out, "symbols");
    for (int i = 0; i < reading->symbol_count; i++) {
        const tm_symbol_use *use = &reading->symbols[i];
        open_object(out, NULL);
        put_text(out, "symbol", use->text);
        put_int(out, "count", use->count);
        put_int_if(out, "line", use->line > 0, use->line);
        put_int_if(out, "column", use->line > 0, use->column);
        close_object(out);
    }
    close_array(out);
}

static void put_choice(struct buffer *out, const tm_choice *choice) {
    open_object(out, NULL);
    put_text(out, "label", choice->label);
    buffer_put(out, "\"query\":\""); // which is escaped already
    write_choice_query(out, choice);
    buffer_put(out, "\",");
    close_object(out);
}

bool add_readings(struct problem *problem, const tm_reading *reading) {
    struct buffer out = {0};
    put_symbols(&out, reading);
    open_array(&out, "readings");
    for (int i = 0; i < reading->choice_count; i++) {
        size_t before = out.length;
        put_choice(&out, &reading->choices[i]);
        out.length = out.length + sizeof "]," > sizeof problem->more ? before : out.length;
    }
    close_array(&out);
    return problem_add_members(problem, &out);
}
