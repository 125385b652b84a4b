#include "contests/ranking.h"

static bool ranks_above(const struct entrant *a, const struct entrant *b, bool break_ties) {
    int order = tally_compare(&a->best, &b->best, a->contest->terms.rank_by);
    if (order != 0 || !break_ties) {
        return order < 0;
    }
    return a->tiebreak != b->tiebreak ? a->tiebreak < b->tiebreak : a->number < b->number;
}

static size_t count_above(const struct entrant *entrant, bool break_ties) {
    const struct sheet *sheet = entrant->contest->sheet;
    size_t low = 0;
    for (size_t high = sheet->ranked; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (ranks_above(sheet->ranking[middle], entrant, break_ties)) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static struct tally best_attempt(const struct entrant *entrant) {
    const struct contest_terms *terms = &entrant->contest->terms;
    const struct sheet *sheet = entrant->contest->sheet;
    struct tally best = tally_begin(0, sheet->all_forfeits);
    for (int32_t slot = 0; slot < entrant->run_count;) {
        struct tally tally = tally_begin(slot / terms->mazes, sheet->all_forfeits);
        for (int32_t maze = 0; maze < terms->mazes && slot < entrant->run_count; maze++) {
            tally_add(&tally, &entrant->runs[slot++].result, sheet->forfeits[maze]);
        }
        if (tally.attempt == 0 || tally_compare(&tally, &best, terms->rank_by) < 0) {
            best = tally;
        }
    }
    return best;
}

void ranking_add(struct entrant *entrant) {
    struct sheet *sheet = entrant->contest->sheet;
    entrant->best = best_attempt(entrant);
    size_t place = count_above(entrant, true);
    memmove(sheet->ranking + place + 1, sheet->ranking + place,
            (sheet->ranked++ - place) * sizeof(struct entrant *));
    sheet->ranking[place] = entrant;
}

void ranking_remove(struct entrant *entrant) {
    struct sheet *sheet = entrant->contest->sheet;
    size_t place = count_above(entrant, true);
    memmove(sheet->ranking + place, sheet->ranking + place + 1,
            (--sheet->ranked - place) * sizeof(struct entrant *));
}

void ranking_update(struct entrant *entrant) {
    ranking_remove(entrant);
    ranking_add(entrant);
}

int32_t ranking_rank(const struct entrant *entrant) {
    return (int32_t)count_above(entrant, false) + 1;
}
