/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "cli/common/paths.h"

#include <stdlib.h>
#include <string.h>

#include "lib/base/file.h"
#include "lib/policy/load.h"

#define INSTALLED_SLURM_CONF JC_SLURM_CONF_DIR "/slurm.conf"
#define CONFIGLESS_SLURM_CONF "/run/slurm/conf/slurm.conf"

const char *jc_environment(const char *name)
{
    const char *value = getenv(name);
    return value && *value ? value : NULL;
}

const char *jc_find_slurm_conf(void)
{
    const char *named = jc_environment("SLURM_CONF");
    if (named)
        return named;
    if (jc_is_absent(INSTALLED_SLURM_CONF) && !jc_is_absent(CONFIGLESS_SLURM_CONF))
        return CONFIGLESS_SLURM_CONF;
    return INSTALLED_SLURM_CONF;
}

/* In a job, $SLURM_CONF names the cache in slurmd's spool folder. */
bool jc_is_cached_slurm_conf(const char *path)
{
    return jc_starts_with(path, "/run/slurm") || strstr(path, "/conf-cache/");
}

const char *jc_site_rules(struct jc_arena *arena)
{
    const char *conf = jc_find_slurm_conf();
    const char *beside = jc_path_beside(arena, conf, JC_RULE_FILE_NAME);
    if (jc_is_cached_slurm_conf(conf) && jc_is_absent(beside))
        return JC_SLURM_CONF_DIR "/" JC_RULE_FILE_NAME;
    return beside;
}

const char *jc_find_rules(struct jc_arena *arena, const char *option)
{
    const char *named = option ? option : jc_environment("JOBCHECK_RULES");
    if (named)
        return named;
    const char *site = jc_site_rules(arena);
    return jc_is_absent(site) ? NULL : site;
}
