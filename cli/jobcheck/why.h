/* SPDX-License-Identifier: GPL-2.0-or-later */
/* --why. Call inside jc_try(). */
#ifndef JC_JOBCHECK_WHY_H
#define JC_JOBCHECK_WHY_H
#include "cli/jobcheck/arguments.h"

/* `rules` are the site's, or NULL. */
enum jc_exit jc_print_why(struct jc_arena *arena, const struct jc_arguments *arguments,
                          const struct jc_policy *rules);

#endif
