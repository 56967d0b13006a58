/* SPDX-License-Identifier: GPL-2.0-or-later */
/* jansson, as both programs use it. */
#ifndef JC_CLI_JSON_H
#define JC_CLI_JSON_H

#include <jansson.h>

#include "lib/base/text.h"

/* Makes jansson allocate from `arena`, so that nothing is freed and no call's result is NULL. */
void jc_json_use(struct jc_arena *arena);

/* JSON holds only UTF-8, so any other byte becomes U+FFFD. NULL becomes null. */
json_t *jc_json_text(const char *text);
json_t *jc_json_texts(struct jc_strings texts);

/* Prints `value` on a line of its own, as the next of the `*count` items of a list. If this fails
 * it has printed nothing, so the document stays whole. */
void jc_json_print_item(const json_t *value, size_t *count);

/* Prints a whole document, indented. */
void jc_json_print(const json_t *document);

#endif
