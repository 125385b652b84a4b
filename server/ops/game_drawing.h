// Games as text and pictures. Like their JSON, these are made from views alone.
#ifndef OPS_GAME_DRAWING_H
#define OPS_GAME_DRAWING_H

#include "games/view.h"
#include "ops/drawing.h"
#include "render/report.h"

// What has just happened. The rest of a report comes from the view.
struct happening {
    enum occasion occasion;
    struct report_moves moves; // with OCCASION_MOVES
    const char *site;          // with OCCASION_NEW_GAME
};

// About the most that a format other than JSON or a picture takes, for call_reserve.
size_t game_text_size(const struct view *view, enum format format);
void put_game_text(struct buffer *out, const struct view *view, enum format format,
                   const struct happening *happening);

// The two stages that reply with a picture of the whole game.
void prepare_game_picture(struct call *call, const struct view *view);
void draw_game_picture(struct call *call);

#endif
