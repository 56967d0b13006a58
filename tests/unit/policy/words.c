/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "tests/unit/policy/words.h"

#include "lib/syntax/hostlist.h"

const char *sorted(struct jc_strings names)
{
    return jc_join(arena, jc_hostlist_distinct(arena, names), " ");
}

void add_words(struct jc_strings *names, const char *words)
{
    struct jc_strings list = jc_split(arena, words, ", ");
    JC_EACH (word, list.items, list.count)
        if (!jc_equal(*word, "or"))
            jc_strings_add(arena, names, *word);
}

/* The loader lists the valid keys when it meets one that is like none of them. */
struct jc_strings keys_offered(const char *rules)
{
    const char *error = load_error(rules);
    struct jc_strings keys = {0};
    assert_contains(error, "; expected ");
    add_words(&keys, strstr(error, "; expected ") + strlen("; expected "));
    return keys;
}
