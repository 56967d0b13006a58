/* A site's slurm.conf, read from disk as Slurm reads it, for when there is no controller to ask. */
#ifndef JC_ADMIN_SITE_CONF_H
#define JC_ADMIN_SITE_CONF_H

#include "lib/base/map.h"

/* Start with `{0}`, which is also an empty file. */
struct jc_site_conf {
    struct jc_map values;
    int files;
};

/* Adds the settings of `path` and of the files that it includes. Fails if one cannot be read. */
void jc_site_conf_read(struct jc_arena *arena, struct jc_site_conf *conf, const char *path);

/* The last value of `key`, in any case, or NULL. Its backslashes are kept, so that it can be
 * written to a slurm.conf again. */
const char *jc_site_conf_get(struct jc_arena *arena, const struct jc_site_conf *conf,
                             const char *key);

#endif
