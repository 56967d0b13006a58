/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Values as a cluster file spells them in YAML. */
#ifndef JC_CLUSTER_SPELL_H
#define JC_CLUSTER_SPELL_H

#include "lib/cluster/keys.h"

/* For a value on a line of its own. NULL for an empty text. */
const char *jc_spell_text(struct jc_arena *arena, const char *text);
/* For a key, or a value between brackets or braces. */
const char *jc_spell_name(struct jc_arena *arena, const char *name);
const char *jc_spell_names(struct jc_arena *arena, struct jc_strings names);
/* NULL for JC_UNSET. */
const char *jc_spell_number(struct jc_arena *arena, enum jc_key_type type, int64_t number);

/* Adds "KEY: VALUE", unless `value` is NULL. */
void jc_add_entry(struct jc_arena *arena, struct jc_strings *entries, const char *key,
                  const char *value);

#endif
