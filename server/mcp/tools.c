#include "mcp/tools.h"

#include "ops/json_output.h"
#include "ops/operations.h"

#include <stdio.h>

#define GAME_ID                                                                                    \
    { "id", "The game's id, as new_game or next_contest_game gave it." }

// There is no solver among them: finding the way is the model's task.
static const struct tool tools[] = {
    {"new_game", "createGame", "New game",
     .description = "Starts a game, and shows its board, its id and a link at which a person can "
                    "watch. With no arguments the maze is a random one of 8 by 8 cells. Then call "
                    "move to walk from P to the treasure, G."},
    {"look", "getGame", "Look", "Shows a game's board and how it stands. It takes no turn.",
     .id = GAME_ID},
    {"move", "act", "Move",
     "Plays one move or several, and shows what happened and the board. Each move takes a turn. "
     "Walking into a wall costs reward and leaves you where you were. Moves after the end of the "
     "game are dropped.",
     GAME_ID, .required_field = "actions"},
    {"reset", "resetGame", "Start again",
     "Gives up the present episode, and begins another from the start. A contest's game cannot be "
     "reset.",
     GAME_ID, .discards_progress = true},
    {"next_contest_game", "enterGame", "Next contest game",
     "Gives your unfinished game in a contest, or else your next one. Play it to its end with "
     "move, then call this again, until it says that you have played every maze.",
     .id = {"contest", "The contest's id."},
     .key = {"token", "Your entrant's token. Leave it out only if the client sends it as its "
                      "bearer token."}},
};

const struct tool *tool_named(const char *name) {
    for (size_t i = 0; name && i < COUNT_OF(tools); i++) {
        if (strcmp(tools[i].name, name) == 0) {
            return &tools[i];
        }
    }
    return NULL;
}

static bool offer(void *context, const struct field *field, const char *name) {
    struct tool_fields *fields = context;
    if (field->help && field->type->describe && strcmp(name, field->name) == 0) {
        fields->list[fields->count++] = field;
    }
    return fields->count == MAX_GIVEN_FIELDS;
}

void tool_list_fields(const struct tool *tool, struct tool_fields *fields) {
    fields->count = 0;
    fields_search(&(struct fields){.allowed = operation_named(tool->operation)->fields}, offer,
                  fields);
    fields->list[fields->count] = NULL;
}

static void put_argument(struct buffer *out, struct argument argument) {
    if (argument.name) {
        open_object(out, argument.name);
        put_word(out, "type", "string");
        put_text(out, "description", argument.help);
        close_object(out);
    }
}

static void put_input_schema(struct buffer *out, const struct tool *tool) {
    struct tool_fields fields;
    tool_list_fields(tool, &fields);
    open_object(out, "inputSchema");
    put_word(out, "type", "object");
    open_object(out, "properties");
    put_argument(out, tool->id);
    put_argument(out, tool->key);
    for (const struct field **field = fields.list; *field; field++) {
        open_object(out, (*field)->name);
        (*field)->type->describe(out, *field);
        put_text(out, "description", (*field)->help);
        close_object(out);
    }
    close_object(out);
    open_array(out, "required");
    if (tool->id.name) {
        put_word(out, NULL, tool->id.name);
    }
    if (tool->required_field) {
        put_word(out, NULL, tool->required_field);
    }
    close_array(out);
    close_object(out);
}

void put_tools(struct buffer *out) {
    open_array(out, "tools");
    for (const struct tool *tool = tools; tool < tools + COUNT_OF(tools); tool++) {
        open_object(out, NULL);
        put_word(out, "name", tool->name);
        put_word(out, "title", tool->title);
        put_text(out, "description", tool->description);
        put_input_schema(out, tool);
        open_object(out, "annotations");
        put_bool(out, "readOnlyHint", operation_named(tool->operation)->effect == READS);
        put_bool(out, "destructiveHint", tool->discards_progress);
        put_bool(out, "openWorldHint", false);
        close_object(out);
        close_object(out);
    }
    close_array(out);
}

static const char *advice_for(const struct tool *tool, enum problem_code code) {
    switch (code) {
    case NOT_FOUND:
        return tool->key.name ? "No contest has this id; it may have expired. Check it with the "
                                "person who gave it to you."
                              : "No game has this id; it may have expired. Use the id that "
                                "new_game or next_contest_game gave, or call new_game.";
    case GAME_OVER:
        return "This game has ended. Call reset to try it again, or new_game for another; in a "
               "contest, call next_contest_game.";
    case UNAUTHORIZED:
        return "token is missing, or is not one of this contest's. Send the entrant's token that "
               "the contest's host gave you.";
    case NO_GAMES_LEFT:
        return "You have played every maze of this contest. Stop here, unless you were told to "
               "begin another attempt.";
    case CONTEST_IS_CLOSED:
        return "The contest has closed, so no more can be played in it.";
    default:
        return NULL;
    }
}

void tool_reword(const struct tool *tool, struct problem *problem) {
    char *detail = problem->detail;
    bool speaks_of_rest = strstr(detail, " /api/") || strstr(detail, "Authorization:");
    const char *advice = speaks_of_rest ? advice_for(tool, problem->code) : NULL;
    if (advice) {
        (void)snprintf(detail, sizeof problem->detail, "%s", advice);
    }
    // A tool's result has no Retry-After.
    if (problem->retry_after > 0) {
        size_t length = strlen(detail);
        (void)snprintf(detail + length, sizeof problem->detail - length, " Wait %lld s first.",
                       (long long)problem->retry_after);
    }
}
