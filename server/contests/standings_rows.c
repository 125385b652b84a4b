#include "contests/standings_rows.h"

#include "contests/sheet.h"

struct cached_row {
    struct standing standing;
    size_t end;
};

void standings_write(struct buffer *out, const struct contest_view *view, size_t limit,
                     row_writer *write_row) {
    struct standing standing = {0};
    for (size_t place = 0; place < view->entrant_count && place < limit; place++) {
        standing_advance(&standing, view, place);
        write_row(out, view, &standing);
    }
}

static bool reads_the_same(const struct standing *a, const struct standing *b) {
    return a->entry == b->entry && a->rank == b->rank && a->attempts == b->attempts &&
           a->maze == b->maze && a->turn == b->turn && a->playing == b->playing &&
           a->finished == b->finished && a->time == b->time &&
           tm_cell_equal(a->position, b->position) && a->best.played == b->best.played &&
           a->best.solved == b->best.solved && a->best.turns == b->best.turns &&
           a->best.score == b->best.score && a->best.reward == b->best.reward;
}

static size_t footprint(const struct standings_cache *cache) {
    return cache->text.capacity + cache->rows.capacity;
}

static void write_again(struct standings_cache *cache, const struct contest_view *view,
                        row_writer *write_row) {
    size_t known = cache->rows.length / sizeof(struct cached_row);
    cache->rows.length = 0;
    struct cached_row *rows = (struct cached_row *)buffer_extend(
        &cache->rows, view->entrant_count * sizeof(struct cached_row));
    struct buffer text = {.failed = !rows};
    buffer_room(&text, cache->text.length);
    struct standing standing = {0};
    for (size_t place = 0, old_start = 0; rows && place < view->entrant_count; place++) {
        standing_advance(&standing, view, place);
        if (place < known && reads_the_same(&rows[place].standing, &standing)) {
            buffer_append(&text, cache->text.data + old_start, rows[place].end - old_start);
        } else {
            write_row(&text, view, &standing);
        }
        old_start = place < known ? rows[place].end : 0;
        rows[place] = (struct cached_row){standing, text.length};
    }
    buffer_free(&cache->text);
    cache->text = text;
    cache->version = view->version;
}

void standings_write_cached(struct buffer *out, const struct contest_view *view, size_t limit,
                            row_writer *write_row) {
    bool sees_more = view->terms.anonymous && (view->caller.is_host || view->caller.entrant);
    if (sees_more || limit < view->entrant_count) {
        standings_write(out, view, limit, write_row);
        return;
    }
    struct sheet *sheet = view->contest->sheet;
    struct standings_cache *cache = &sheet->cache;
    size_t before = footprint(cache);
    if (cache->version != view->version) {
        write_again(cache, view, write_row);
    }
    if (cache->text.failed) {
        buffer_free(&cache->text);
        buffer_free(&cache->rows);
        cache->version = 0;
        out->failed = true;
    }
    buffer_append(out, cache->text.data, cache->text.length);
    sheet_adjust_charge(sheet, before, footprint(cache));
}
