/* Where the programs look for their files. */
#ifndef JC_CLI_PATHS_H
#define JC_CLI_PATHS_H

#include "lib/base/arena.h"

/* The variable's value, or NULL if it is unset or empty. */
const char *jc_environment(const char *name);

/* True only if there is surely no such file, so that one that cannot be read is still reported. */
bool jc_is_absent(const char *path);

/* The slurm.conf that Slurm's commands would read: $SLURM_CONF, else the installed one, else the
 * copy that a configless slurmd keeps. It need not exist. */
const char *jc_find_slurm_conf(void);

/* `option` unless it is NULL, else $JOBCHECK_RULES, else jobcheck.yaml beside slurm.conf if there
 * is one, else NULL. */
const char *jc_find_rules(struct jc_arena *arena, const char *option);

#endif
