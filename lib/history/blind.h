/* Keeps a rule from judging a past job of which it would read something that history does not
 * have. The verdict lists such a rule as unchecked. */
#ifndef JC_HISTORY_BLIND_H
#define JC_HISTORY_BLIND_H

#include "lib/history/past.h"

struct jc_blinds;

struct jc_blinds *jc_blinds_make(struct jc_arena *arena, const struct jc_policy *policy);

/* The policy to judge such a job with. It lasts until the next call. */
const struct jc_policy *jc_blinds_policy(struct jc_blinds *blinds, struct jc_knowledge known);

#endif
