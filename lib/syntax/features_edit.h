/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Changes to a constraint, within Slurm's grammar: parentheses do not nest, and hold no counts or
 * brackets. */
#ifndef JC_SYNTAX_FEATURES_EDIT_H
#define JC_SYNTAX_FEATURES_EDIT_H

#include "lib/syntax/features.h"

/* "" for an empty expression. */
const char *jc_features_spell(struct jc_arena *arena, const struct jc_features *features);

/* Takes out every term that names one of `names`. False if there was none. */
bool jc_features_remove(struct jc_features *features, struct jc_strings names);

/* Makes the expression require `added` too. False if it already did. If Slurm's grammar cannot
 * express the result, as with two pairs of brackets, jc_features_parse() refuses its text. */
bool jc_features_add(struct jc_arena *arena, struct jc_features *features,
                     struct jc_features added);

#endif
