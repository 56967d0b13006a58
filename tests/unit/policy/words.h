/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Sets of names, for holding the schema and the manual to the code's tables. */
#ifndef JC_TESTS_WORDS_H
#define JC_TESTS_WORDS_H

#include "tests/unit/judging.h"

/* Each name once, in order, with spaces between. */
const char *sorted(struct jc_strings names);

/* Adds the names in a list such as "a b" or "a, b or c", which may be NULL. */
void add_words(struct jc_strings *names, const char *words);

/* The keys that are valid where `rules` has one that is like none of them. */
struct jc_strings keys_offered(const char *rules);

#endif
