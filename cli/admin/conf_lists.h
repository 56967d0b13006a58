/* The lists in slurm.conf that bear on jobcheck, taken apart. */
#ifndef JC_ADMIN_CONF_LISTS_H
#define JC_ADMIN_CONF_LISTS_H

#include "cli/admin/site_conf.h"
#include "lib/base/text.h"

#define JC_ENFORCE "AccountingStorageEnforce"

/* JobSubmitPlugins. */
struct jc_plugin_list {
    const char *as_it_is;
    const char *with_ours_last;
    bool has_ours;
    struct jc_strings after_ours;
};

struct jc_plugin_list jc_conf_plugins(struct jc_arena *arena, const struct jc_site_conf *conf);

/* The entries of Licenses as they are written, such as "matlab:2". */
struct jc_conf_licenses {
    struct jc_strings pool;
    struct jc_strings others;
};

struct jc_conf_licenses jc_conf_licenses(struct jc_arena *arena, const struct jc_site_conf *conf);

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
