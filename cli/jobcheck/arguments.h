/* SPDX-License-Identifier: GPL-2.0-or-later */
/* jobcheck's own command line. */
#ifndef JC_JOBCHECK_ARGUMENTS_H
#define JC_JOBCHECK_ARGUMENTS_H

#include "cli/common/command.h"
#include "cli/jobcheck/fix.h"
#include "cli/jobcheck/format.h"

#define JC_COMMAND "jobcheck"

enum jc_live_choice {
    JC_LIVE_BY_DEFAULT,
    JC_LIVE_ON,
    JC_LIVE_OFF
};

struct jc_arguments {
    struct jc_strings scripts; /* or, with --why, jobs */
    struct jc_strings sbatch;  /* what follows "--", without a client's name */
    enum jc_client client;
    const char *client_name; /* "srun" or "salloc"; NULL for sbatch */
    bool names_sbatch;       /* so `sbatch` is a whole command line, with its script */
    const char *cluster;     /* a path, or NULL */
    enum jc_live_choice live;
    int timeout; /* seconds */
    bool refresh;
    bool snapshot;
    bool why;
    bool all;
    const char *rules; /* or NULL */
    int release;       /* or 0 */
    const struct jc_format *format;
    const char *explain; /* an id, or NULL */
    const char *history; /* a path, or NULL */
    const char *user;    /* or NULL for the caller */
    int64_t active_jobs; /* or JC_UNSET */
    bool list_rules;
    bool show;
    bool strict;
    bool unsafe_fixes;
    enum jc_fix_mode fix;
};

/* False if the program should now end with `*status`: it has printed help or a usage error. */
bool jc_parse_arguments(int argc, char **argv, struct jc_arguments *arguments,
                        enum jc_exit *status);

#endif
