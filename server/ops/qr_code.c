// QR codes, with which the page hands a link to the phones in a room.
#include "ops/call.h"
#include "ops/field_lists.h"
#include "ops/json_output.h"

#include <qrencode.h>

// Room for a link with the longest host name.
enum { MAX_TEXT_BYTES = 400 };

static bool read_text(const struct field_input *input, union field_value *value) {
    const char *text = json_plain_text(input->json);
    size_t length = text ? strlen(text) : 0;
    if (length == 0 || length > MAX_TEXT_BYTES) {
        return input_fail(input, "must be text of 1 to %d bytes.", MAX_TEXT_BYTES);
    }
    return list_read_text(input, &value->list);
}

static const struct field_type text_type = {read_text, list_free, .pair_form = PAIR_TEXT};
static const struct field text_field = {"text", .type = &text_type};

static void expect_text(struct call *call) {
    if (!field_given(&call->fields, &text_field)) {
        call_fail(call, INVALID_FIELD, "text", "text is missing.");
    }
    // Choosing a code's mask is far slower than a move.
    call->work_is_slow = true;
}

static void encode(struct call *call) {
    struct field_list text = field_list(&call->fields, &text_field);
    QRcode *code = QRcode_encodeData((int)text.count, text.items, 0, QR_ECLEVEL_M);
    if (!code) {
        call_check(call, PLAY_SERVER_FULL);
        return;
    }
    struct buffer *out = call_reply_json(call, REPLY_OK);
    open_object(out, NULL);
    open_array(out, "modules");
    for (int row = 0; row < code->width; row++) {
        open_array(out, NULL);
        for (int col = 0; col < code->width; col++) {
            // The other bits say what part of the code this is.
            put_int(out, NULL, code->data[row * code->width + col] & 1);
        }
        close_array(out);
    }
    close_array(out);
    close_document(out);
    QRcode_free(code);
}

const struct operation qr_code_operations[] = {
    {"getQrCode", READS, .fields = FIELDS(&text_field), .prepare = expect_text, .work = encode},
    {0},
};
