/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The events of --mail-type, as a list of names and as a set with Slurm's own bits. */
#ifndef JC_SYNTAX_MAIL_H
#define JC_SYNTAX_MAIL_H

#include "lib/base/text.h"

/* False if the list names no event, nor NONE. `text` may be NULL. */
bool jc_mail_parse(struct jc_arena *arena, const char *text, unsigned *events);

/* "END,FAIL", always in the same order, and "" for no event. */
const char *jc_mail_spell(struct jc_arena *arena, unsigned events);

#endif
