// Splits a file's lines into cells, and marks those that look like words, underlines or comments.
#include "reader.h"

#define OWN_LETTERS "SAPGEBFHXKDCOx"

static bool are_both(const char *pair, const char *set) {
    return strchr(set, pair[0]) && strchr(set, pair[1]);
}

// A word has different letters side by side, or one that is not ASCII. The capitals of this
// project's own boards make none, nor do two letters that mark ends or walls, nor do wall bits.
static bool has_word(const bool spells[TM_SYMBOL_COUNT], tm_span text) {
    int32_t run = 0;
    bool mixed = false;
    for (const char *at = text.at; at < text.end; at++) {
        run = spells[(tm_symbol)*at] ? run + 1 : 0;
        mixed = run > 1 && (mixed || (at[-1] != at[0] && !are_both(at - 1, OWN_LETTERS)));
        if ((mixed && (run > 2 || !are_both(at - 1, TM_MARKS))) || (run && (tm_symbol)*at > '~')) {
            return !tm_is_made_of(text, *at < 'a' ? TM_DIGITS "ABCDEF" : TM_DIGITS "abcdef");
        }
    }
    return false;
}

// A letter spells nothing if it is in the legend, or is three in a row somewhere as no word has it.
static void mark_prose(tm_reader *reader) {
    tm_sheet *sheet = &reader->sheet;
    bool spells[TM_SYMBOL_COUNT];
    for (int c = 0; c < TM_SYMBOL_COUNT; c++) {
        spells[c] = tm_is_letter(&reader->alphabet, (char)c) && !tm_has_role(reader, c);
    }
    for (const char *at = reader->chosen.at; at + 2 < reader->chosen.end; at++) {
        if (spells[(tm_symbol)*at] && at[0] == at[1] && at[0] == at[2]) {
            spells[(tm_symbol)*at] = (tm_symbol)*at == TM_UNREADABLE;
        }
    }
    bool all_prose = true;
    bool in_comment = false;
    for (tm_row *row = sheet->rows; row < tm_sheet_end(sheet); row++) {
        tm_span text = tm_strip(row->source, " \t", " \t");
        bool words = has_word(spells, text) ||
                     (in_comment && *row->source.at == '#' && tm_span_size(text) == 1);
        bool is_rule = tm_is_made_of(text, " \t-=|:") && tm_holds(text, "-=");
        in_comment = words && *text.at == '#';
        row->kind = is_rule ? TM_RULE : (words ? TM_PROSE : TM_CELLS);
        row->kind = tm_after(text.at, "// ") ? TM_DROPPED : row->kind;
        all_prose &= row->kind != TM_CELLS || text.at == text.end;
    }
    // Lines that the caller chose are rows. If every line has words, they may be its cells.
    for (tm_row *row = sheet->rows; row < tm_sheet_end(sheet); row++) {
        bool worded = all_prose && (tm_split_of(row->source) || !tm_holds(row->source, " "));
        bool chosen = reader->options.first_line && row->kind != TM_DROPPED;
        row->kind = worded || chosen ? TM_CELLS : row->kind;
    }
}

void tm_sort_lines(tm_reader *reader) {
    tm_sheet *sheet = &reader->sheet;
    mark_prose(reader);
    tm_split_rows(sheet, &reader->alphabet, tm_choose_split(sheet));
    tm_count_symbols(reader->count, sheet->rows, sheet->count);
    // Among numbers, # and % open comments, unless they are cells as well.
    bool numeric = tm_is_numeric(reader);
    bool comments = numeric;
    for (const tm_row *row = sheet->rows; comments && row < tm_sheet_end(sheet); row++) {
        comments = row->kind != TM_CELLS || !tm_holds(tm_strip(row->source, "#% \t", "#% \t"), "#");
    }
    for (tm_row *row = sheet->rows; row < tm_sheet_end(sheet); row++) {
        const char *at = tm_strip(row->source, " \t", "").at;
        bool opens = comments && tm_skip(&at, "#%") && (!*at || *at == ' ');
        bool is_gap = sheet->split && row->filled == 0 && row->count < 2;
        row->kind = opens || is_gap || (numeric && row->kind == TM_RULE) ? TM_DROPPED : row->kind;
    }
    tm_sheet_sweep(sheet);
}
