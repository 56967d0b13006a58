/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Reads a rule file into a policy, which lives as long as the arena.
 * Fails at the first mistake, with its file, line, column and cause. */
#ifndef JC_POLICY_LOAD_H
#define JC_POLICY_LOAD_H

#include "lib/base/yaml.h"
#include "lib/judge/policy.h"

#define JC_RULE_FILE_NAME "jobcheck.yaml"

/* `files`, if not NULL, gains the path of each file before it is opened, so that a caller can watch
 * them for changes even when loading fails. */
const struct jc_policy *jc_policy_load(struct jc_arena *arena, const char *path,
                                       struct jc_strings *files);

/* The same for a rule file that is already parsed. The policy refers to `root`. Files that it names
 * are read from disk. */
const struct jc_policy *jc_policy_read(struct jc_arena *arena, const struct jc_yaml *root);

/* `policy`, which may be NULL, with fits-cluster and fits-account added where it lacks or only
 * audits them. The copy may be changed. */
struct jc_policy *jc_policy_with_fit_rules(struct jc_arena *arena, const struct jc_policy *policy);

#endif
