/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The nearest requests that would be accepted in place of one that cannot run. */
#ifndef JC_RULES_OFFERS_H
#define JC_RULES_OFFERS_H

#include "lib/judge/eval_ctx.h"
#include "lib/place/explain.h"

/* "Try A, B or C.", each of which has passed jc_eval_would_pass(). If none was found, a
 * misspelt name put right, or NULL. Sets the offers of `finding`. */
const char *jc_offers(struct jc_eval_ctx *eval, const struct jc_misfit *misfit,
                      struct jc_finding *finding);

/* What to type to make `from` into `to`: "--nodes=1 without --nodelist". NULL if nothing. */
const char *jc_spell_changes(struct jc_arena *arena, const struct jc_request *from,
                             const struct jc_request *to);

#endif
