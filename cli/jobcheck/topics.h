/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What each id that a finding can have stands for, in words for a user. */
#ifndef JC_JOBCHECK_TOPICS_H
#define JC_JOBCHECK_TOPICS_H

#include "cli/common/report.h"
#include "lib/judge/policy.h"

struct jc_topic {
    const char *id;
    const char *source; /* as in struct jc_finding */
    enum jc_level level;
    const char *summary;        /* one line */
    const char *explanation;    /* may have several */
    const struct jc_rule *rule; /* the site's rule of that id, or NULL */
    bool off;                   /* advice that this site does not give */
    bool has_ended;             /* its `until` has passed */
};

struct jc_topics {
    struct jc_topic *items;
    size_t count;
};

/* Each id once. The site's checks, rewrites and advice come first, and hide any other of their ids.
 * `policy` may be NULL. */
struct jc_topics jc_all_topics(struct jc_arena *arena, const struct jc_policy *policy);

#endif
