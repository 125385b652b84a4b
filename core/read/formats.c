// Refuses what is not text, and names the formats that are not read.
#include "reader.h"

// How each begins, what it is, and what to do with it.
static const char *const formats[][3] = {
    {"\x93NUMPY", "a NumPy .npy file", "Write the array with numpy.savetxt"},
    {"PK\3\4", "a zip archive, as .xlsx, .ods and .npz files are", "Save the maze as CSV"},
    {"\xD0\xCF\x11\xE0", "an Excel or Word file", "Save the maze as CSV or text"},
    {"\x1F\x8B", "a gzip archive", "Unpack it"},
    {"%PDF-", "a PDF", "Save the maze as PNG or text"},
    {"\x89PNG", "a PNG picture", "Send it as a file of its own"},
    {"\xFF\xD8\xFF", "a JPEG picture", "Save it as a clean PNG"},
    {"GIF8", "a GIF picture", "Save it as PNG"},
    {"BM", "a BMP picture", "Save it as PNG"},
    {"RIFF", "a WebP picture", "Save it as PNG"},
    {"{\\rtf", "rich text (RTF)", "Save it as plain text"},
    {"<map ", "a Tiled map (TMX)", "Export its layer as CSV"},
    {"<svg", "an SVG picture", "Save it as PNG"},
    {"<html", "a web page (HTML)", "Save the maze itself as text"},
    {"<?xml", "XML", "Save the maze as CSV or text"},
};

// A line of x, y and four walls for each room, column by column.
static bool is_mms_list(tm_span text) {
    int32_t rooms = 0;
    int32_t numbers[6] = {0};
    for (const char *at = text.at; at < text.end; at++) {
        int count = tm_take_numbers(&at, " ", numbers, 6);
        if (*at || count % 6 || (count && rooms < 3 && (numbers[0] || numbers[1] != rooms))) {
            return false;
        }
        rooms += count > 0;
    }
    return numbers[0] > 1 && rooms == (int64_t)(numbers[0] + 1) * (numbers[1] + 1);
}

bool tm_check_format(tm_reader *reader, const char *bytes, size_t length) {
    bool is_binary = memchr(bytes, '\0', length);
    char head[400] = "";
    memcpy(head, bytes, length < sizeof head ? length : sizeof head - 1);
    // Markup may have a declaration before its first element. A page may hold a drawing as text.
    bool is_markup = head[strspn(head, "\xEF\xBB\xBF \t")] == '<';
    for (size_t i = 0; i < sizeof formats / sizeof *formats; i++) {
        const char *found = strstr(head, "<pre>") ? NULL : strstr(head, formats[i][0]);
        if (found && (found == head ? is_binary || !strchr("BR", *head) : is_markup)) {
            return tm_fail(reader, NULL, "This is %s, which is not read. %s.", formats[i][1],
                           formats[i][2]);
        }
    }
    const char *fault = is_binary ? "This is UTF-16, or not text. Save it as PNG, or in UTF-8."
                                  : "This is mms's num format, which is not read. Send a drawing.";
    return !(is_binary || is_mms_list(reader->text)) || tm_fail(reader, NULL, "%s", fault);
}
