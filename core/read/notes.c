// Reads the text round the maze for the size, the places of the ends, and definitions.
#include "reader.h"

enum { MAX_NOTE = 400, MAX_NOTES = 4 * TM_MAX_ROWS, MAX_NUMBERS = 6 };

// Of one side or two. A drawing's size may count its rooms, without the walls between them.
static bool is_size(const tm_reader *reader, const int32_t *sides, int count) {
    const tm_grid *grid = reader->grid;
    bool fits = false;
    for (int by = 1; by <= 1 + (reader->format != TM_MATRIX && grid->rows * grid->cols % 2); by++) {
        fits |= (sides[0] == grid->rows / by && (count == 1 || sides[1] == grid->cols / by)) ||
                (sides[0] == grid->cols / by && (count == 1 || sides[1] == grid->rows / by));
    }
    return fits;
}

// Says whether the note was used. One that shares a line with a row is not whole.
static bool read_note(tm_reader *reader, const char *note, bool whole) {
    tm_notes *notes = &reader->notes;
    int end = TM_NO_ROLE;
    if (tm_read_definitions(reader, note, &end)) {
        return true;
    }
    int32_t numbers[MAX_NUMBERS + 1];
    int count = 0;
    bool paired = false;
    for (const char *at = note; count <= MAX_NUMBERS && (at = strpbrk(at, TM_DIGITS));) {
        int taken = tm_take_numbers(&at, " \t;", numbers + count, MAX_NUMBERS + 1 - count);
        paired |= taken > 1 || (count > 0 && strchr(note, ','));
        count += taken;
    }
    int32_t cols = reader->grid->cols;
    int32_t longer = tm_max(reader->grid->rows, cols);
    bool bare = whole && !note[strspn(note, TM_DIGITS " \t,;xX*()[]")];
    bool is_row = count > MAX_NUMBERS && !tm_is_end(end);
    if (!count || is_row || (reader->options.first_line && (count == cols || *numbers > longer))) {
        return false; // it may be a row of another grid
    }
    bool sized = is_size(reader, numbers, count);
    int sides = bare && sized && notes->sides_stated < 2 ? tm_min(count, 2) : 0;
    bool is_place = paired && count % 2 == 0 && count <= (cols != 4 || strchr(note, '(') ? 4 : 2) &&
                    !sized && tm_max(numbers[0], numbers[1]) <= longer;
    if (tm_is_end(end)) {
        is_place = paired || strpbrk(note, "=:") || strstr(note, " row ") || strstr(note, " col");
    } else if (bare) { // a pair; or one number, if the size or another has gone before
        is_place = count - sides > !(notes->stray || notes->sides_stated > 1);
    }
    notes->sides_stated += sides;
    notes->stray = bare && sides == 0 && !notes->stray ? notes->current : notes->stray;
    if (is_place) {
        notes->target_first |= !notes->place && end == TM_ROLE_TARGET;
        int due = tm_end_roles[notes->target_first != (notes->number_count >= 2)];
        notes->doubtful |= !bare && (end != due || strchr(note, '-'));
        notes->place = notes->place ? notes->place : notes->current;
        for (int i = sides; i < count; i++) {
            notes->numbers[tm_min(notes->number_count++, 4)] = numbers[i];
        }
    }
    return bare;
}

bool tm_read_notes(tm_reader *reader) {
    const tm_sheet *sheet = &reader->sheet;
    tm_notes *notes = &reader->notes;
    tm_reading *reading = reader->reading;
    const tm_row *row = sheet->rows;
    const char *at = reader->text.at;
    for (int count = 0; at < reader->text.end && count < MAX_NOTES; count++) {
        const char *limit = row < tm_sheet_end(sheet) ? row->source.at : reader->text.end + 1;
        const char *end = memchr(at, '\0', (size_t)(limit - at));
        tm_span text = {at, end ? end : limit};
        if ((at < reader->heading.at || at >= reader->heading.end) &&
            !tm_is_made_of(text, " \t,;[]{}()\"'")) {
            char note[MAX_NOTE + 1] = "";
            memcpy(note, at, (size_t)tm_min((int32_t)tm_span_size(text), MAX_NOTE));
            bool whole = end && (at == reader->text.at || !at[-1]);
            notes->current = at;
            if (!read_note(reader, note, whole) && whole &&
                reading->ignored_count < TM_MAX_IGNORED) {
                reading->ignored[reading->ignored_count++] = tm_locate(reader, at).row;
            }
        }
        at = end ? end + 1 : row++->source.end;
    }
    // A true size, or two places, explain the numbers. Others may be a false size, or a short row.
    if (!notes->stray || notes->sides_stated >= 2 || notes->number_count == 4 ||
        reader->format == TM_WALL_BITS || sheet->rows->quoted || reader->options.first_line) {
        return true;
    }
    tm_offer_lines(reader, sheet->rows->line, tm_sheet_end(sheet)[-1].line);
    return tm_fail(reader, notes->stray,
                   "This is neither a row nor the size, which is %d by %d." TM_CHOOSE_LINES,
                   reader->grid->rows, reader->grid->cols);
}
