/* SPDX-License-Identifier: GPL-2.0-or-later */
/* doctor's check of the cluster file against the controller's nodes, partitions and settings. */

#include "cli/admin/controller/controller.h"
#include "cli/admin/doctor/doctor_ctx.h"
#include "lib/cluster/associations.h"
#include "lib/cluster/builder.h"
#include "lib/cluster/records_file.h"
#include "lib/cluster/write.h"
#include "lib/syntax/hostlist.h"
#include "lib/syntax/release.h"

enum {
    MOST_SHOWN = 12
};

/* What is said of some nodes. */
struct group {
    const char *text;
    struct jc_strings nodes;
};

struct comparison {
    struct jc_arena *arena;
    const struct jc_cluster *filed;
    const struct jc_cluster *live;
    struct jc_strings lines;
    struct group **groups;
    size_t group_count;
    struct jc_map groups_by_text;
};

/* A value of one key, but for its order and for what Slurm does not show. */
static const char *spell(struct jc_arena *arena, const struct jc_key *key, const void *record)
{
    const char *text = jc_key_spell(arena, key, record);
    if (key->type == JC_KEY_GRES) {
        struct jc_gres_list list = ((const struct jc_hardware *)record)->gres;
        struct jc_gres_list plain = {JC_NEW_ARRAY(arena, struct jc_gres, list.count)};
        JC_EACH (gres, list.items, list.count)
            plain.items[plain.count++] = (struct jc_gres){gres->name, gres->type, gres->count};
        text = jc_gres_spell(arena, plain);
    }
    if (key->type == JC_KEY_GRES || key->type == JC_KEY_NAMES) {
        struct jc_strings items = jc_split(arena, text, "[], ");
        jc_hostlist_sort(items);
        text = items.count ? jc_join(arena, items, ",") : NULL;
    }
    return text ? text : "none";
}

/* What hwloc added, and whether a partition is drained just now, are not Slurm's settings. A new
 * point release changes nothing in how scripts are read. */
static bool is_compared(const struct jc_key_table *table, const struct jc_key *key)
{
    if (table == &jc_hardware_keys)
        return key->offset < offsetof(struct jc_hardware, topology);
    if (table == &jc_partition_keys)
        return key->offset != offsetof(struct jc_partition, closed) &&
               key->offset != offsetof(struct jc_partition, billing_weights);
    return key->type != JC_KEY_TEXT;
}

/* NULL if the two records agree. */
static const char *differences(struct jc_arena *arena, const struct jc_key_table *table,
                               const void *filed, const void *live)
{
    struct jc_strings found = {0};
    JC_EACH (key, table->keys, table->count) {
        const char *before = spell(arena, key, filed);
        const char *now = spell(arena, key, live);
        if (is_compared(table, key) && !jc_equal(before, now))
            jc_strings_add(arena, &found,
                           jc_format(arena, "%s is %s, not %s", key->name, now, before));
    }
    return found.count ? jc_join(arena, found, "; ") : NULL;
}

static void add_line(struct comparison *comparison, const char *subject, const char *text)
{
    if (text)
        jc_strings_add(comparison->arena, &comparison->lines,
                       jc_format(comparison->arena, "%s: %s", subject, text));
}

static void add_node(struct comparison *comparison, const char *name, const char *text)
{
    struct jc_arena *arena = comparison->arena;
    struct group *group = (void *)jc_map_get(&comparison->groups_by_text, text);
    if (!group) {
        group = JC_NEW(arena, struct group);
        group->text = text;
        jc_map_put(arena, &comparison->groups_by_text, text, group);
        *JC_APPEND(arena, comparison->groups, comparison->group_count) = group;
    }
    jc_strings_add(arena, &group->nodes, name);
}

/* Compares each pair of kinds once, however many nodes they have. */
static void compare_kind(struct comparison *comparison, const struct jc_node_kind *live)
{
    struct jc_map by_first_node = {0};
    JC_EACH (name, live->names.items, live->names.count) {
        const struct jc_node_kind *filed = jc_cluster_node(comparison->filed, *name);
        const char *text =
            filed ? jc_map_get(&by_first_node, filed->names.items[0]) : "not in the file";
        if (filed && !text) {
            text = differences(comparison->arena, &jc_hardware_keys, &filed->hardware,
                               &live->hardware);
            text = text ? text : "";
            jc_map_put(comparison->arena, &by_first_node, filed->names.items[0], text);
        }
        if (*text)
            add_node(comparison, *name, text);
    }
}

static void compare_nodes(struct comparison *comparison)
{
    JC_EACH (kind, comparison->live->kinds, comparison->live->kind_count)
        compare_kind(comparison, kind);
    JC_EACH (kind, comparison->filed->kinds, comparison->filed->kind_count) {
        JC_EACH (name, kind->names.items, kind->names.count) {
            if (!jc_cluster_node(comparison->live, *name))
                add_node(comparison, *name, "only in the file");
        }
    }
    JC_EACH (group, comparison->groups, comparison->group_count)
        add_line(comparison, jc_hostlist_compress(comparison->arena, (*group)->nodes),
                 (*group)->text);
}

static const char *members_of(struct jc_arena *arena, const struct jc_partition *partition)
{
    struct jc_strings names = jc_partition_nodes(arena, partition);
    return names.count ? jc_hostlist_compress(arena, names) : "none";
}

static void compare_partition(struct comparison *comparison, const char *name)
{
    struct jc_arena *arena = comparison->arena;
    const struct jc_partition *filed = jc_cluster_partition(comparison->filed, name);
    const struct jc_partition *live = jc_cluster_partition(comparison->live, name);
    const char *subject = jc_format(arena, "partition %s", name);
    if (!filed || !live) {
        add_line(comparison, subject, live ? "not in the file" : "only in the file");
        return;
    }
    const char *before = members_of(arena, filed);
    const char *now = members_of(arena, live);
    if (!jc_equal(before, now))
        add_line(comparison, subject, jc_format(arena, "nodes is %s, not %s", now, before));
    add_line(comparison, subject, differences(arena, &jc_partition_keys, filed, live));
    if (comparison->filed->records.has_qos &&
        !jc_equal(filed->billing_weights, live->billing_weights))
        add_line(comparison, subject, "billing_weights is not as in the file");
}

static void compare_partitions(struct comparison *comparison)
{
    JC_EACH (partition, comparison->live->partitions, comparison->live->partition_count)
        compare_partition(comparison, partition->name);
    JC_EACH (partition, comparison->filed->partitions, comparison->filed->partition_count) {
        if (!jc_cluster_partition(comparison->live, partition->name))
            compare_partition(comparison, partition->name);
    }
}

static void compare_settings(struct comparison *comparison)
{
    const struct jc_cluster_settings *filed = &comparison->filed->settings;
    const struct jc_cluster_settings *live = &comparison->live->settings;
    add_line(comparison, "settings",
             differences(comparison->arena, &jc_settings_keys, filed, live));
    if (filed->slurm_version && live->slurm_version &&
        jc_release_parse(filed->slurm_version) != jc_release_parse(live->slurm_version))
        add_line(comparison, "settings",
                 jc_format(comparison->arena, "slurm_version is %s, not %s", live->slurm_version,
                           filed->slurm_version));
}

static const char *spell_records(struct jc_arena *arena, struct jc_cluster_records records,
                                 const struct jc_cluster *with_associations)
{
    struct jc_buffer text = {.arena = arena};
    jc_records_write(&text, &records);
    if (with_associations)
        jc_associations_write(
            &text, jc_sort_associations(jc_associations_read(arena, with_associations, NULL)));
    return jc_buffer_text(&text);
}

static struct jc_cluster_records only_licenses(struct jc_cluster_records all)
{
    return (struct jc_cluster_records){.has_licenses = true, .licenses = all.licenses};
}

static struct jc_cluster_records only_qos(struct jc_cluster_records all)
{
    return (struct jc_cluster_records){.has_qos = true, .qos = all.qos, .qos_count = all.qos_count};
}

static struct jc_cluster_records only_reservations(struct jc_cluster_records all)
{
    return (struct jc_cluster_records){.has_reservations = true,
                                       .reservations = all.reservations,
                                       .reservation_count = all.reservation_count};
}

/* A section that the file lacks is left unchecked offline, so it misleads nobody. */
static void compare_records(struct comparison *comparison)
{
    struct jc_arena *arena = comparison->arena;
    struct jc_cluster_records filed = comparison->filed->records;
    struct jc_cluster_records live = comparison->live->records;
    const struct {
        const char *key;
        bool is_filed;
        struct jc_cluster_records (*only)(struct jc_cluster_records all);
    } sections[] = {
        {"licenses", filed.has_licenses, only_licenses},
        {"qos", filed.has_qos, only_qos},
        {"reservations", filed.has_reservations && live.has_reservations, only_reservations}};
    JC_EACH (section, sections, JC_COUNT(sections))
        if (section->is_filed && !jc_equal(spell_records(arena, section->only(filed), NULL),
                                           spell_records(arena, section->only(live), NULL)))
            add_line(comparison, section->key, "not as in the file");
    struct jc_cluster_records none = {0};
    if (filed.associations && live.associations &&
        !jc_equal(spell_records(arena, none, comparison->filed),
                  spell_records(arena, none, comparison->live)))
        add_line(comparison, "associations", "not as in the file");
}

static bool names_people(const struct jc_cluster *cluster)
{
    return cluster->records.associations || cluster->records.has_reservations;
}

static bool has_topology(const struct jc_cluster *cluster)
{
    JC_EACH (kind, cluster->kinds, cluster->kind_count) {
        if (kind->hardware.topology.cores || kind->hardware.topology.network)
            return true;
    }
    return false;
}

static const char *advice_for(const struct jc_doctor_ctx *doctor, struct jc_strings lines)
{
    struct jc_buffer advice = {.arena = doctor->arena};
    JC_EACH (line, lines.items, jc_min((int64_t)lines.count, MOST_SHOWN))
        jc_buffer_format(&advice, "%s\n", jc_printable(doctor->arena, *line));
    if (lines.count > MOST_SHOWN)
        jc_buffer_format(&advice, "and %zu more\n", lines.count - MOST_SHOWN);
    const char *path = doctor->policy->cluster_file;
    const char *accounts = names_people(doctor->policy->cluster) ? " --accounts" : "";
    if (path)
        jc_buffer_format(&advice, "Run: jobcheck-admin import%s --output %s\n", accounts,
                         jc_shell_word(doctor->arena, path));
    else
        jc_buffer_format(&advice, "Under 'cluster', put the output of: jobcheck-admin import%s\n",
                         accounts);
    if (has_topology(doctor->policy->cluster))
        jc_buffer_add(&advice, "Add the --hwloc options that it was made with.");
    return advice.bytes;
}

/* The plugin asks the controller, so it is the offline tools that a stale file misleads. */
void jc_check_cluster(struct jc_doctor_ctx *doctor)
{
    const char *name = doctor->policy->cluster_file ? doctor->policy->cluster_file : "'cluster'";
    if (!doctor->policy->cluster || !doctor->running) {
        jc_doctor_say(doctor, JC_GRADE_SKIP, NULL, "%s",
                      doctor->policy->cluster
                          ? "needs the controller"
                          : "the rules name no cluster file; the plugin needs none");
        return;
    }
    const struct jc_cluster *live = jc_controller_cluster(doctor->arena, doctor->seconds,
                                                          names_people(doctor->policy->cluster));
    struct comparison comparison = {doctor->arena, doctor->policy->cluster, live};
    compare_nodes(&comparison);
    compare_partitions(&comparison);
    enum jc_grade grade = comparison.lines.count ? JC_GRADE_FAIL : JC_GRADE_WARN;
    compare_settings(&comparison);
    compare_records(&comparison);
    if (comparison.lines.count)
        jc_doctor_say(doctor, grade, advice_for(doctor, comparison.lines),
                      "%s is out of date, so jobcheck and sbatch may disagree", name);
    else
        jc_doctor_say(doctor, JC_GRADE_OK, NULL, "%s is current: %s", name,
                      jc_cluster_summary(doctor->arena, live));
}
