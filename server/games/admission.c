#include "games/admission.h"

enum play_result check_memory(const struct account *account, enum budget_purpose purpose,
                              size_t bytes) {
    static const enum play_result results[] = {
        [BUDGET_FITS] = PLAY_OK,
        [BUDGET_SHARE_FULL] = PLAY_SHARE_FULL,
        [BUDGET_SERVER_FULL] = PLAY_SERVER_FULL,
    };
    return results[account_check(account, purpose, bytes)];
}

enum play_result admit(struct play *play, struct account *account, size_t bytes) {
    enum play_result result = check_memory(account, BUDGET_CREATE, bytes);
    if (result == PLAY_OK && !account_take_creation(account, play->steady_now)) {
        return PLAY_RATE_LIMITED;
    }
    return result;
}
