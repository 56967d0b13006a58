/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "lib/base/nearest.h"

#include <string.h>

enum {
    LONGEST_NAME = 64,
    MOST_LISTED = 20
};

static char fold(char c)
{
    if (c >= 'A' && c <= 'Z')
        return (char)(c - 'A' + 'a');
    return (char)(c == '_' ? '-' : c);
}

static size_t smaller(size_t a, size_t b)
{
    return a < b ? a : b;
}

/* Insertions, deletions, changes and swaps of neighbours. Case is free, and so is `_` for `-`. */
static size_t edit_distance(const char *a, size_t a_length, const char *b, size_t b_length)
{
    size_t rows[3][LONGEST_NAME + 1];
    for (size_t j = 0; j <= b_length; j++)
        rows[0][j] = j;
    for (size_t i = 1; i <= a_length; i++) {
        size_t *row = rows[i % 3];
        const size_t *above = rows[(i + 2) % 3];
        row[0] = i;
        for (size_t j = 1; j <= b_length; j++) {
            size_t changed = above[j - 1] + (fold(a[i - 1]) != fold(b[j - 1]));
            row[j] = smaller(changed, smaller(above[j], row[j - 1]) + 1);
            if (i > 1 && j > 1 && fold(a[i - 1]) == fold(b[j - 2]) &&
                fold(a[i - 2]) == fold(b[j - 1]))
                row[j] = smaller(row[j], rows[(i + 1) % 3][j - 2] + 1);
        }
    }
    return rows[a_length % 3][b_length];
}

void jc_nearest_offer(struct jc_nearest *nearest, const char *candidate)
{
    size_t typed_length = strnlen(nearest->typed, LONGEST_NAME + 1);
    size_t length = strnlen(candidate, LONGEST_NAME + 1);
    if (typed_length > LONGEST_NAME || length > LONGEST_NAME)
        return;
    size_t distance = edit_distance(nearest->typed, typed_length, candidate, length);
    size_t allowed = (typed_length > length ? typed_length : length) / 3;
    if (distance <= allowed && (!nearest->best || distance < nearest->distance)) {
        nearest->best = candidate;
        nearest->distance = distance;
    }
}

const char *jc_nearest(const char *typed, struct jc_strings candidates)
{
    struct jc_nearest nearest = {.typed = typed};
    JC_EACH (candidate, candidates.items, candidates.count)
        jc_nearest_offer(&nearest, *candidate);
    return nearest.best;
}

_Noreturn void jc_fail_unknown(struct jc_arena *arena, struct jc_position at, const char *what,
                               const char *typed, struct jc_strings candidates)
{
    const char *best = jc_nearest(typed, candidates);
    const char *advice = "";
    if (best)
        advice = jc_format(arena, "; did you mean '%s'?", best);
    else if (candidates.count && candidates.count <= MOST_LISTED)
        advice = jc_format(arena, "; expected %s", jc_join_words(arena, candidates, "or"));
    jc_fail(arena, at, "unknown %s '%s'%s", what, jc_excerpt(arena, typed), advice);
}
