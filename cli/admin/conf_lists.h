/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The lists in slurm.conf that bear on jobcheck, taken apart. */
#ifndef JC_ADMIN_CONF_LISTS_H
#define JC_ADMIN_CONF_LISTS_H

#include "cli/admin/site_conf.h"
#include "lib/judge/policy.h"

#define JC_ENFORCE "AccountingStorageEnforce"

/* JobSubmitPlugins. */
struct jc_plugin_list {
    const char *as_it_is;
    const char *advised;
    bool has_ours;
    bool lua_is_misplaced;
    bool compares;                /* the rules only audit, beside a Lua filter */
    struct jc_strings after_ours; /* but for a Lua filter that they are compared with */
};

/* Slurm calls the plugins in order. Ours goes last, to judge the job as it will run. While it is
 * compared with a Lua filter it goes just before that, to see the job as its user sent it.
 * `policy` may be NULL. */
struct jc_plugin_list jc_conf_plugins(struct jc_arena *arena, const struct jc_site_conf *conf,
                                      const struct jc_policy *policy);

/* The entries of Licenses as they are written, such as "matlab:2". */
struct jc_conf_licenses {
    struct jc_strings pool;
    struct jc_strings others;
};

struct jc_conf_licenses jc_conf_licenses(struct jc_arena *arena, const struct jc_site_conf *conf);

/* The entries of the pool above `users`, as a node list would write their names. NULL if none. */
const char *jc_pool_above(struct jc_arena *arena, struct jc_strings entries, int64_t users);

/* Why a pool for `users` and the site's other licences would end that release, or NULL. */
const char *jc_pool_overflow(struct jc_arena *arena, const struct jc_site_conf *conf, int64_t users,
                             int release);

/* What accounting enforces, whether JC_ENFORCE names it or implies it. */
struct jc_enforcement {
    bool has_slurmdbd;
    bool associations;
    bool limits;
    bool qos;
    struct jc_strings words; /* the setting's own, to add to */
};

struct jc_enforcement jc_conf_enforcement(struct jc_arena *arena, const struct jc_site_conf *conf);

#endif
