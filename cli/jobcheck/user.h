/* Who is running jobcheck. */
#ifndef JC_JOBCHECK_USER_H
#define JC_JOBCHECK_USER_H

#include "lib/judge/facts.h"

/* Asks the name service, which may be slow, only for what `needs` names (enum jc_need). */
struct jc_user jc_calling_user(struct jc_arena *arena, unsigned needs);

#endif
