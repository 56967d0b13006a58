/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A site's slurm.conf, read from disk as Slurm reads it, for when there is no controller to ask. */
#ifndef JC_ADMIN_SITE_CONF_H
#define JC_ADMIN_SITE_CONF_H

#include "lib/base/map.h"

struct jc_setting {
    const char *value; /* with its backslashes, so that it can be written to a slurm.conf again */
    struct jc_position at;
    const struct jc_setting *earlier; /* of the same key, or NULL */
};

/* Start with `{0}`, which is also an empty file. Keys may be given in any case. */
struct jc_site_conf {
    struct jc_map settings;
    const char *path; /* of the first file, or NULL */
    int files;
};

/* Adds the settings of `path` and of the files that it includes. Fails if one cannot be read. */
void jc_site_conf_read(struct jc_arena *arena, struct jc_site_conf *conf, const char *path);

void jc_site_conf_add(struct jc_arena *arena, struct jc_site_conf *conf, const char *key,
                      const char *value, struct jc_position at);

/* The last setting of `key`, or NULL. */
const struct jc_setting *jc_site_conf_find(struct jc_arena *arena, const struct jc_site_conf *conf,
                                           const char *key);

/* The value of that setting, or NULL. */
const char *jc_site_conf_get(struct jc_arena *arena, const struct jc_site_conf *conf,
                             const char *key);

#endif
