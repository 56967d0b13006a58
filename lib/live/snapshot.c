/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "lib/live/snapshot.h"

#include <inttypes.h>

#include "lib/base/yaml_read.h"
#include "lib/cluster/associations.h"
#include "lib/cluster/spell.h"
#include "lib/cluster/write.h"
#include "lib/judge/records.h"
#include "lib/live/lines.h"

/* As max-active counts them: each task of an array, and a heterogeneous job once. */
static void write_jobs(struct jc_buffer *out, const struct jc_queue *queue)
{
    struct jc_arena *arena = out->arena;
    int64_t *counts = JC_NEW_ARRAY(arena, int64_t, queue->request_count);
    JC_EACH (job, queue->jobs, queue->count)
        counts[job->request->index] +=
            (job->is_waiting || job->is_running) && job->part <= 1 ? job->tasks : 0;
    struct jc_strings groups = {0};
    struct jc_map totals = {0};
    JC_EACH (job, queue->jobs, queue->count) {
        int64_t *count = &counts[job->request->index];
        const char *const *columns = job->request->columns;
        if (!*count)
            continue;
        struct jc_strings entries = {0};
        jc_add_entry(arena, &entries, "partition",
                     jc_spell_name(arena, columns[JC_SHOWN_PARTITION]));
        jc_add_entry(arena, &entries, "account",
                     jc_shown(columns[JC_SHOWN_ACCOUNT])
                         ? jc_spell_name(arena, columns[JC_SHOWN_ACCOUNT])
                         : NULL);
        jc_add_entry(arena, &entries, "qos",
                     jc_shown(columns[JC_SHOWN_QOS]) ? jc_spell_name(arena, columns[JC_SHOWN_QOS])
                                                     : NULL);
        const char *group = jc_join(arena, entries, ", ");
        int64_t *total = (int64_t *)jc_map_get(&totals, group);
        if (!total) {
            jc_map_put(arena, &totals, group, total = JC_NEW(arena, int64_t));
            jc_strings_add(arena, &groups, group);
        }
        *total += *count;
        *count = 0;
    }
    jc_buffer_add(out, groups.count ? "  jobs:\n" : "  jobs: []\n");
    JC_EACH (group, groups.items, groups.count)
        jc_buffer_format(out, "    - {%s, count: %" PRId64 "}\n", *group,
                         *(const int64_t *)jc_map_get(&totals, *group));
}

static int64_t next_maintenance(const struct jc_live *live, int64_t now)
{
    JC_EACH (window, live->windows, live->window_count)
        if (window->is_maintenance && window->start > now)
            return window->start;
    return 0;
}

const char *jc_snapshot_write(struct jc_arena *arena, const struct jc_live *live,
                              const struct jc_user *user, bool with_state, int64_t now)
{
    struct jc_buffer out = {.arena = arena};
    jc_buffer_add(&out, jc_cluster_write(arena, live->cluster));
    jc_buffer_format(&out, "\nsnapshot:\n  user: %s\n", jc_spell_name(arena, user->name));
    if (user->uid != JC_UNSET)
        jc_buffer_format(&out, "  uid: %" PRId64 "\n", user->uid);
    if (user->groups.count)
        jc_buffer_format(&out, "  groups: %s\n", jc_spell_names(arena, user->groups));
    if (live->submit_plugins.count)
        jc_buffer_format(&out, "  submit_plugins: %s\n",
                         jc_spell_names(arena, live->submit_plugins));
    if (live->gaps.count)
        jc_buffer_format(&out, "  unchecked: %s\n", jc_spell_names(arena, live->gaps));
    if (with_state && live->cluster->records.has_reservations)
        jc_buffer_format(&out, "  maintenance: %" PRId64 "\n", next_maintenance(live, now));
    if (with_state && live->knows_jobs)
        write_jobs(&out, &live->queue);
    if (live->knows_associations)
        jc_associations_write(&out, live->associations);
    return out.bytes;
}

/* Unlike jc_yaml_names(), this keeps the blanks in each. */
static struct jc_strings texts_at(struct jc_arena *arena, const struct jc_yaml *map,
                                  const char *key)
{
    struct jc_yaml_list list = jc_yaml_list(jc_yaml_find(map, key));
    struct jc_strings texts = {0};
    JC_EACH (item, list.items, list.count)
        jc_strings_add(arena, &texts, jc_yaml_text(arena, item));
    return texts;
}

struct jc_snapshot jc_snapshot_read(struct jc_arena *arena, const struct jc_cluster *cluster,
                                    int64_t now)
{
    const struct jc_yaml *section = cluster->records.snapshot;
    struct jc_snapshot snapshot = {jc_no_facts};
    struct jc_facts *facts = &snapshot.facts;
    facts->cluster = cluster;
    if (!section)
        return snapshot;
    jc_yaml_expect_keys(arena, section,
                        "user uid groups submit_plugins unchecked maintenance jobs");
    const struct jc_yaml *uid = jc_yaml_find(section, "uid");
    const struct jc_yaml *maintenance = jc_yaml_find(section, "maintenance");
    facts->user.name = jc_yaml_text(arena, jc_yaml_require(arena, section, "user"));
    facts->user.uid = uid ? jc_yaml_number(arena, uid, 0, UINT32_MAX) : JC_UNSET;
    facts->user.groups = texts_at(arena, section, "groups");
    if (cluster->records.associations)
        jc_user_set_associations(&facts->user,
                                 jc_associations_read(arena, cluster, facts->user.name));
    if (jc_yaml_find(section, "jobs"))
        jc_facts_read_jobs(arena, jc_yaml_find(section, "jobs"), facts);
    if (maintenance) {
        int64_t start = jc_yaml_number(arena, maintenance, 0, INT64_MAX - 1);
        facts->until_maintenance = start > now ? (start - now) / 60 : JC_UNLIMITED;
    }
    snapshot.submit_plugins = texts_at(arena, section, "submit_plugins");
    snapshot.gaps = texts_at(arena, section, "unchecked");
    return snapshot;
}
