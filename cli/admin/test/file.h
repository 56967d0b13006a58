/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A case file: jobs, and what a rule file should make of each. docs/testing.md has the format. */
#ifndef JC_ADMIN_TEST_FILE_H
#define JC_ADMIN_TEST_FILE_H

#include "lib/base/yaml.h"
#include "lib/judge/facts.h"
#include "lib/judge/policy.h"

/* Each node is NULL if the case leaves its key out. */
struct jc_case {
    const struct jc_yaml *name;
    const struct jc_yaml *command;
    const struct jc_yaml *update;
    struct jc_facts facts;
    const char *submit_host;

    const struct jc_yaml *verdict;
    bool accepted;
    const struct jc_yaml *rules;
    const struct jc_yaml *job;
    const struct jc_yaml *says;
};

struct jc_case_file {
    const struct jc_policy *policy; /* with the case file's cluster, if it names one */
    struct jc_strings ids;          /* of the policy's rewrites and checks, in order */
    struct jc_case *cases;
    size_t case_count;
};

/* Loads the files that `root` names. Fails at the first mistake in the shape of any of them. */
struct jc_case_file jc_case_file_read(struct jc_arena *arena, const struct jc_yaml *root);

#endif
