// Refuses what is not text, and names the formats that are not read.
#include "reader.h"

enum { SNIFFED = 400 };

static const struct {
    const char *signature;
    const char *name;
    const char *remedy;
} formats[] = {
    {"\x93NUMPY", "a NumPy .npy file", "Write the array with numpy.savetxt"},
    {"PK\3\4", "a zip archive, as .xlsx, .ods and .npz files are", "Save the maze as CSV"},
    {"\xD0\xCF\x11\xE0", "an Excel or Word file", "Save the maze as CSV or text"},
    {"\x1F\x8B", "a gzip archive", "Unpack it"},
    {"%PDF-", "a PDF", "Save the maze as PNG or text"},
    {"\x89PNG", "a PNG picture", "Send it as a file of its own"},
    {"\xFF\xD8\xFF", "a JPEG picture", "Save it as a clean PNG"},
    {"GIF8", "a GIF picture", "Save it as PNG"},
    {"\xFF\xFE", "UTF-16 text", "Save it in UTF-8"},
    {"\xFE\xFF", "UTF-16 text", "Save it in UTF-8"},
    {"{\\rtf", "rich text (RTF)", "Save it as plain text"},
    {"<map ", "a Tiled map (TMX)", "Export its layer as CSV"},
    {"<svg", "an SVG picture", "Save it as PNG"},
    {"<html", "a web page (HTML)", "Save the maze itself as text"},
    {"<?xml", "XML", "Save the maze as CSV or text"},
};

// Markup may have a declaration before its first element.
static bool has_signature(tm_span text, const char *signature) {
    bool markup = *signature == '<' && tm_begins_with(text, "<");
    for (size_t i = 0; i < (markup ? SNIFFED : 1) && i < tm_span_size(text); i++) {
        if (tm_take(&(tm_span){text.at + i, text.end}, signature)) {
            return true;
        }
    }
    return false;
}

// A line of x, y and four walls for each room, column by column.
static bool is_mms_list(tm_span text) {
    int32_t rooms = 0;
    int32_t numbers[6] = {0};
    for (text = tm_stripped(text, " " TM_LINE_BREAKS); text.at < text.end; rooms++) {
        tm_span line = tm_take_line(&text);
        if (tm_take_numbers(&line, " ", numbers, 6) < 6 || line.at < line.end ||
            (rooms < 3 && (numbers[0] != 0 || numbers[1] != rooms))) {
            return false;
        }
    }
    return numbers[0] > 1 && rooms == (int64_t)(numbers[0] + 1) * (numbers[1] + 1);
}

bool tm_check_format(tm_reader *reader) {
    for (size_t i = 0; i < sizeof formats / sizeof *formats; i++) {
        if (has_signature(reader->text, formats[i].signature)) {
            return tm_fail(reader, NULL, "This is %s, which is not read. %s.", formats[i].name,
                           formats[i].remedy);
        }
    }
    if (tm_holds(reader->text, '\0')) {
        return tm_fail(reader, NULL,
                       "The file has NUL bytes, so it is UTF-16 or is not text. Save it as "
                       "plain text or CSV in UTF-8.");
    }
    if (is_mms_list(reader->text)) {
        return tm_fail(reader, NULL,
                       "This is the num format of the mms micromouse simulator, which is not "
                       "read. Use its map format, which draws the walls.");
    }
    return !tm_is_made_of(reader->text, " \t" TM_LINE_BREAKS) || reader->given->options.rows_only ||
           tm_fail(reader, NULL,
                   "The file is empty. Send a maze as the body, as with "
                   "curl --data-binary @maze.txt.");
}
