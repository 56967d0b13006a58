/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "lib/place/near_node.h"

#include <string.h>

enum {
    SHORTEST_NAME = 3, /* in a shorter name, one typo could mean any node */
    LONGEST_NAME = 64
};

#define MOST_ZEROS "00000"

struct guess {
    const struct jc_cluster *cluster;
    const char *typed;
    size_t length;
    char name[LONGEST_NAME + sizeof MOST_ZEROS];
};

/* Whether the typed name is a node's once `dropped` bytes from `at` give way to `added`. */
static bool finds(struct guess *guess, size_t at, size_t dropped, const char *added)
{
    if (at + dropped > guess->length)
        return false;
    memcpy(guess->name, guess->typed, at);
    char *rest = stpcpy(guess->name + at, added);
    memcpy(rest, guess->typed + at + dropped, guess->length - at - dropped + 1);
    return jc_cluster_node(guess->cluster, guess->name);
}

static bool finds_with_any_key(struct guess *guess, size_t at, size_t dropped)
{
    for (const char *key = "0123456789-_abcdefghijklmnopqrstuvwxyz"; *key; key++)
        if (finds(guess, at, dropped, (char[]){*key, '\0'}))
            return true;
    return false;
}

/* Whether the number that ends at `end` names a node once it has more or fewer leading zeros. */
static bool finds_with_other_zeros(struct guess *guess, size_t end)
{
    static const char zeros[] = MOST_ZEROS;
    size_t start = end;
    while (start > 0 && jc_is_digit(guess->typed[start - 1]))
        start--;
    size_t typed_zeros = 0;
    while (start + typed_zeros + 1 < end && guess->typed[start + typed_zeros] == '0')
        typed_zeros++;
    for (size_t skipped = sizeof zeros; skipped-- > 0;)
        if (finds(guess, start, typed_zeros, zeros + skipped))
            return true;
    return false;
}

static bool finds_the_same_number(struct guess *guess)
{
    for (size_t end = guess->length; end > 0; end--)
        if (jc_is_digit(guess->typed[end - 1]) && !jc_is_digit(guess->typed[end]) &&
            finds_with_other_zeros(guess, end))
            return true;
    return false;
}

/* Tries each typo from the end of the name, where its number is. Extra and swapped characters are
 * likelier, so they come before missing and wrong ones. */
static bool finds_a_slip(struct guess *guess)
{
    const char *typed = guess->typed;
    for (size_t at = guess->length; at-- > 0;)
        if (finds(guess, at, 1, "") || finds(guess, at, 2, (char[]){typed[at + 1], typed[at], 0}))
            return true;
    for (size_t at = guess->length + 1; at-- > 0;)
        if (finds_with_any_key(guess, at, 0) || finds_with_any_key(guess, at, 1))
            return true;
    return false;
}

const char *jc_near_node(struct jc_arena *arena, const struct jc_cluster *cluster,
                         const char *typed)
{
    struct guess guess = {.cluster = cluster, .typed = typed, .length = strlen(typed)};
    if (guess.length > LONGEST_NAME)
        return NULL;
    for (size_t i = 0; i < guess.length; i++)
        guess.name[i] = (char)(jc_is_letter(typed[i]) ? (unsigned char)typed[i] | 0x20U
                                                      : (unsigned char)typed[i]);
    if (jc_cluster_node(cluster, guess.name) || finds_the_same_number(&guess) ||
        (guess.length >= SHORTEST_NAME && finds_a_slip(&guess)))
        return jc_copy(arena, guess.name);
    return NULL;
}
