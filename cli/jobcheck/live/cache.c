/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "cli/jobcheck/live/cache.h"

#include <inttypes.h>
#include <limits.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "cli/common/paths.h"
#include "cli/common/replace.h"
#include "lib/cluster/file.h"

enum {
    FRESH_SECONDS = 300,
    MOST_BYTES = 32 << 20
};

/* NULL if there is no place for it. */
static const char *folder_of_caches(struct jc_arena *arena)
{
    const char *named = jc_environment("XDG_CACHE_HOME");
    if (named && *named == '/')
        return named;
    return jc_environment("HOME") ? jc_format(arena, "%s/.cache", jc_environment("HOME")) : NULL;
}

/* Clusters may share a home folder. Which one is reached depends on the host and on these
 * variables. */
static const char *key_for(struct jc_arena *arena, const char *user)
{
    static const char *const variables[] = {"SLURM_CONF", "SLURM_CONF_SERVER", "SLURM_CLUSTERS",
                                            "PATH"};
    char host[HOST_NAME_MAX + 1] = "";
    struct jc_buffer key = {.arena = arena};
    gethostname(host, sizeof host - 1);
    jc_buffer_format(&key, JC_VERSION " %s %s", host, user);
    JC_EACH (variable, variables, JC_COUNT(variables))
        jc_buffer_format(&key, " %s", jc_environment(*variable) ? jc_environment(*variable) : "");
    return key.bytes;
}

static const char *path_for(struct jc_arena *arena, const char *user)
{
    const char *folder = folder_of_caches(arena);
    return folder ? jc_format(arena, "%s/jobcheck/%08" PRIx32 ".yaml", folder,
                              jc_fingerprint(key_for(arena, user)))
                  : NULL;
}

/* The first line shows a file that was cut short or changed. */
static const char *heading_for(struct jc_arena *arena, const char *snapshot)
{
    return jc_format(arena, "# %08" PRIx32 "\n", jc_fingerprint(snapshot));
}

struct reading {
    const char *path;
    struct jc_snapshot *snapshot;
};

static void read_file(struct jc_arena *arena, void *context)
{
    const struct reading *reading = context;
    struct jc_file file = jc_read_regular_file(arena, reading->path, MOST_BYTES);
    const char *rest = strchrnul(file.bytes, '\n');
    if (!*rest || !jc_starts_with(file.bytes, heading_for(arena, rest + 1)))
        jc_fail_to_read(arena, file.path, "it is not whole");
    *reading->snapshot = jc_snapshot_read(arena, jc_cluster_parse(arena, file), time(NULL));
}

bool jc_cache_read(struct jc_arena *arena, const char *user, struct jc_snapshot *snapshot)
{
    struct reading reading = {path_for(arena, user), snapshot};
    struct stat status;
    return reading.path && stat(reading.path, &status) == 0 && status.st_uid == geteuid() &&
           imaxabs(time(NULL) - status.st_mtime) < FRESH_SECONDS &&
           jc_try(arena, read_file, &reading);
}

void jc_cache_write(struct jc_arena *arena, const char *user, const char *snapshot)
{
    const char *path = path_for(arena, user);
    if (!path)
        return;
    const char *text = jc_format(arena, "%s%s", heading_for(arena, snapshot), snapshot);
    mode_t mask = umask(S_IRWXG | S_IRWXO);
    mkdir(folder_of_caches(arena), S_IRWXU);
    mkdir(jc_path_beside(arena, path, ""), S_IRWXU);
    jc_replace_file(arena, (struct jc_file){path, text, strlen(text)});
    umask(mask);
}
