// Finds notes that place an end, such as `start: 1,1`. They can't be obeyed, since nothing says
// whether the row or x comes first, or whether they count from 0.
#include "reader.h"

#define LOWER_CASE "abcdefghijklmnopqrstuvwxyz"
#define UPPER_CASE "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
#define NAME_LETTERS LOWER_CASE UPPER_CASE "_"

// Takes a word, or one part of a name such as `start_row` or `startX`.
static tm_span take_word(tm_span *text) {
    const char *from = text->at;
    tm_skip(text, UPPER_CASE);
    tm_skip(text, LOWER_CASE);
    return (tm_span){from, text->at};
}

static bool names_an_end(tm_span word) {
    static const char *const words[] = {"start", "begin",  "entrance", "entry", "goal",       "end",
                                        "exit",  "finish", "target",   "dest",  "destination"};
    for (size_t i = 0; i < sizeof words / sizeof *words; i++) {
        if (tm_is_word(word, words[i])) {
            return true;
        }
    }
    return false;
}

// Takes the rest of a name, and says whether a number is assigned to it.
static bool take_assignment(tm_span *text) {
    tm_skip(text, NAME_LETTERS);
    tm_skip(text, " \t");
    bool assigned = tm_skip(text, "=:");
    tm_skip(text, " \t");
    return assigned && tm_is_digit(tm_peek(*text, 0));
}

// Takes a number, and says whether another follows, as in `1,1` and `1, col: 1`.
static bool take_pair(tm_span *text) {
    tm_skip(text, TM_DIGITS);
    tm_span rest = *text;
    bool parted = tm_skip(&rest, " \t,;");
    tm_skip(&rest, NAME_LETTERS " \"':=");
    return parted && tm_is_digit(tm_peek(rest, 0));
}

const char *tm_find_end_note(tm_span text) {
    const char *word = NULL; // the first on this line
    while (text.at < text.end) {
        const char *at = text.at;
        bool placed = false;
        if (tm_is_digit(*at)) {
            placed = take_pair(&text);
        } else if (!tm_is_letter(*at)) {
            word = tm_is_one_of(*text.at++, TM_LINE_BREAKS) ? NULL : word;
        } else if (names_an_end(take_word(&text))) {
            word = word ? word : at;
            placed = take_assignment(&text);
        }
        if (word && placed) {
            return word;
        }
    }
    return NULL;
}

bool tm_check_no_end_note(tm_reader *reader) {
    const tm_sheet *sheet = &reader->sheet;
    const char *note = NULL;
    for (int32_t i = 0; !note && i <= sheet->count; i++) {
        note = tm_find_end_note(
            (tm_span){i > 0 ? sheet->rows[i - 1].source.end : reader->text.at,
                      i < sheet->count ? sheet->rows[i].source.at : reader->text.end});
    }
    return !note || tm_ambiguous(reader, note,
                                 "This note seems to place an end, but could mean row,col or x,y. "
                                 "Give start=ROW,COL and target=ROW,COL, counted from 0.");
}
