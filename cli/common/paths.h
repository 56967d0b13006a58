/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Where the programs look for their files. */
#ifndef JC_CLI_PATHS_H
#define JC_CLI_PATHS_H

#include "lib/base/arena.h"

/* The variable's value, or NULL if it is unset or empty. */
const char *jc_environment(const char *name);

/* The slurm.conf that Slurm's commands would read: $SLURM_CONF, else the installed one, else the
 * copy that a configless slurmd keeps. It need not exist. */
const char *jc_find_slurm_conf(void);

/* True for a copy that a configless slurmd or sackd has fetched from the controller. */
bool jc_is_cached_slurm_conf(const char *path);

/* Where this host has the site's rules, which need not exist: jobcheck.yaml beside slurm.conf.
 * Slurm does not send them along with a cached copy, so then it is the one in the usual folder. */
const char *jc_site_rules(struct jc_arena *arena);

/* `option` unless it is NULL, else $JOBCHECK_RULES, else jc_site_rules() if it exists, else NULL.
 */
const char *jc_find_rules(struct jc_arena *arena, const char *option);

#endif
