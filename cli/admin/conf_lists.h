/* The two lists in slurm.conf that jobcheck shares with the site: JobSubmitPlugins and Licenses. */
#ifndef JC_ADMIN_CONF_LISTS_H
#define JC_ADMIN_CONF_LISTS_H

#include "cli/admin/site_conf.h"
#include "lib/base/text.h"

struct jc_plugin_list {
    const char *as_it_is;
    const char *with_ours_last;
    bool has_ours;
    struct jc_strings after_ours;
};

struct jc_plugin_list jc_conf_plugins(struct jc_arena *arena, const struct jc_site_conf *conf);

/* Entries as they are written, such as "matlab:2". */
struct jc_conf_licenses {
    struct jc_strings pool;
    struct jc_strings others;
};

struct jc_conf_licenses jc_conf_licenses(struct jc_arena *arena, const struct jc_site_conf *conf);

#endif
