/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "adapter/accounting.h"

#include <stdlib.h>

#define JC_PUBLIC_SLURM_ONLY
#include "adapter/compat.h"

struct copier {
    struct jc_arena *arena;
    const struct jc_accounting_names *names;
    struct jc_limit_list limits;
};

/* The array is made first, because running out of memory must not leave an iterator on the list. */
const void **jc_list_items(struct jc_arena *arena, void *list, size_t *count)
{
    size_t room = list ? (size_t)slurm_list_count(list) : 0;
    const void **items = JC_NEW_ARRAY(arena, const void *, room + 1);
    *count = 0;
    if (!room)
        return items;
    void *iterator = slurm_list_iterator_create(list);
    while (*count < room && (items[*count] = slurm_list_next(iterator)))
        ++*count;
    slurm_list_iterator_destroy(iterator);
    return items;
}

static void add_limit(struct copier *copier, struct jc_limit limit)
{
    *JC_APPEND(copier->arena, copier->limits.items, copier->limits.count) = limit;
}

static void add_number(struct copier *copier, enum jc_limit_kind kind, uint32_t value)
{
    if (value < NO_VAL)
        add_limit(copier, (struct jc_limit){kind, NULL, value});
}

/* These arrays hold a Relative QOS's limits as counts, where its texts have percentages. */
static void add_resources(struct copier *copier, enum jc_limit_kind kind, const uint64_t *values)
{
    for (size_t i = 0; values && i < copier->names->resource_count; i++)
        if (values[i] < INT64_MAX)
            add_limit(copier,
                      (struct jc_limit){kind, jc_copy(copier->arena, copier->names->resources[i]),
                                        (int64_t)values[i]});
}

/* Slurm counts use in seconds. */
static void add_usage(struct copier *copier, const uint64_t *budgets, const long double *used,
                      double wall)
{
    if (!copier->names->with_usage)
        return;
    for (size_t i = 0; budgets && used && i < copier->names->resource_count; i++)
        if (budgets[i] < INT64_MAX && used[i] >= 60)
            add_limit(copier, (struct jc_limit){JC_USED_MINUTES,
                                                jc_copy(copier->arena, copier->names->resources[i]),
                                                jc_scale(1, (double)used[i] / 60)});
    if (wall >= 60 && jc_find_limit(copier->limits, JC_GROUP_WALL, NULL))
        add_limit(copier, (struct jc_limit){JC_USED_WALL, NULL, jc_scale(1, wall / 60)});
}

static unsigned flags_of(const slurmdb_qos_rec_t *qos)
{
    static const uint32_t in_our_order[] = {QOS_FLAG_DENY_LIMIT,       QOS_FLAG_OVER_PART_QOS,
                                            QOS_FLAG_PART_TIME_LIMIT,  QOS_FLAG_PART_MAX_NODE,
                                            QOS_FLAG_PART_MIN_NODE,    QOS_FLAG_REQ_RESV,
                                            QOS_FLAG_USAGE_FACTOR_SAFE};
    unsigned flags = 0;
    for (size_t i = 0; i < JC_COUNT(in_our_order); i++)
        flags |= qos->flags & in_our_order[i] ? 1U << i : 0;
    return flags;
}

static double factor_or(double factor, double otherwise)
{
    return factor >= 0 && factor < NO_VAL ? factor : otherwise;
}

struct jc_qos jc_translate_qos(struct jc_arena *arena, const slurmdb_qos_rec_t *qos,
                               const struct jc_accounting_names *names)
{
    struct copier copier = {arena, names};
    add_resources(&copier, JC_MAX_PER_JOB, qos->max_tres_pj_ctld);
    add_resources(&copier, JC_MAX_PER_NODE, qos->max_tres_pn_ctld);
    add_resources(&copier, JC_MIN_PER_JOB, qos->min_tres_pj_ctld);
    add_resources(&copier, JC_MAX_PER_USER, qos->max_tres_pu_ctld);
    add_resources(&copier, JC_MAX_PER_ACCOUNT, qos->max_tres_pa_ctld);
    add_resources(&copier, JC_GROUP_MAX, qos->grp_tres_ctld);
    add_resources(&copier, JC_MINUTES_PER_JOB, qos->max_tres_mins_pj_ctld);
    if (JC_ENFORCES_RUN_MINUTES_PER_USER) {
        add_resources(&copier, JC_RUN_MINUTES_PER_USER, qos->max_tres_run_mins_pu_ctld);
        add_resources(&copier, JC_RUN_MINUTES_PER_ACCOUNT, qos->max_tres_run_mins_pa_ctld);
    }
    add_resources(&copier, JC_GROUP_RUN_MINUTES, qos->grp_tres_run_mins_ctld);
    add_resources(&copier, JC_GROUP_MINUTES, qos->grp_tres_mins_ctld);
    add_number(&copier, JC_MAX_WALL, qos->max_wall_pj);
    add_number(&copier, JC_GROUP_WALL, qos->grp_wall);
    add_number(&copier, JC_MAX_JOBS, qos->max_jobs_pu);
    add_number(&copier, JC_MAX_JOBS_PER_ACCOUNT, qos->max_jobs_pa);
    add_number(&copier, JC_GROUP_JOBS, qos->grp_jobs);
    add_number(&copier, JC_MAX_SUBMIT, qos->max_submit_jobs_pu);
    add_number(&copier, JC_MAX_SUBMIT_PER_ACCOUNT, qos->max_submit_jobs_pa);
    add_number(&copier, JC_GROUP_SUBMIT, qos->grp_submit_jobs);
    if (qos->usage)
        add_usage(&copier, qos->grp_tres_mins_ctld, qos->usage->usage_tres_raw,
                  qos->usage->grp_used_wall);
    return (struct jc_qos){jc_copy(arena, qos->name), flags_of(qos),
                           factor_or(qos->limit_factor, 0), factor_or(qos->usage_factor, 1),
                           copier.limits};
}

const char *jc_qos_named_by(struct jc_arena *arena, const struct jc_accounting_names *names,
                            uint32_t id)
{
    JC_EACH (qos, names->qos, id && id < NO_VAL ? names->qos_count : 0)
        if ((*qos)->id == id)
            return jc_copy(arena, (*qos)->name);
    return NULL;
}

/* The list has ids as texts, each of which may begin with + or - (set_qos_bitstr_from_list). */
static struct jc_strings granted_qos(struct jc_arena *arena, void *list,
                                     const struct jc_accounting_names *names)
{
    size_t count = 0;
    const void **texts = jc_list_items(arena, list, &count);
    long *ids = JC_NEW_ARRAY(arena, long, count);
    for (size_t i = 0; i < count; i++)
        ids[i] = strtol(texts[i], NULL, 10);
    struct jc_strings granted = {0};
    JC_EACH (qos, names->qos, names->qos_count) {
        bool is_granted = false;
        JC_EACH (id, ids, count)
            is_granted = labs(*id) == (*qos)->id ? *id > 0 : is_granted;
        if (is_granted)
            jc_strings_add(arena, &granted, jc_copy(arena, (*qos)->name));
    }
    return granted;
}

static const char *copy_name(struct jc_arena *arena, const char *name)
{
    return name && *name ? jc_copy(arena, name) : NULL;
}

struct jc_association jc_translate_association(struct jc_arena *arena,
                                               const slurmdb_assoc_rec_t *association,
                                               const struct jc_accounting_names *names)
{
    struct copier copier = {arena, names};
    add_resources(&copier, JC_MAX_PER_JOB, association->max_tres_ctld);
    add_resources(&copier, JC_MAX_PER_NODE, association->max_tres_pn_ctld);
    add_resources(&copier, JC_GROUP_MAX, association->grp_tres_ctld);
    add_resources(&copier, JC_MINUTES_PER_JOB, association->max_tres_mins_ctld);
    add_resources(&copier, JC_GROUP_RUN_MINUTES, association->grp_tres_run_mins_ctld);
    add_resources(&copier, JC_GROUP_MINUTES, association->grp_tres_mins_ctld);
    add_number(&copier, JC_MAX_WALL, association->max_wall_pj);
    add_number(&copier, JC_GROUP_WALL, association->grp_wall);
    add_number(&copier, JC_MAX_JOBS, association->max_jobs);
    add_number(&copier, JC_GROUP_JOBS, association->grp_jobs);
    add_number(&copier, JC_MAX_SUBMIT, association->max_submit_jobs);
    add_number(&copier, JC_GROUP_SUBMIT, association->grp_submit_jobs);
    if (association->usage)
        add_usage(&copier, association->grp_tres_mins_ctld, association->usage->usage_tres_raw,
                  association->usage->grp_used_wall);
    const char *user = copy_name(arena, association->user);
    return (struct jc_association){
        .account = jc_copy(arena, association->acct ? association->acct : ""),
        .user = user,
        .partition = copy_name(arena, association->partition),
        .is_default = user && association->is_def == 1,
        .lists_qos = user != NULL,
        .qos = user ? granted_qos(arena, association->qos_list, names) : (struct jc_strings){0},
        .default_qos = jc_qos_named_by(arena, names, association->def_qos_id),
        .limits = copier.limits,
    };
}

/* When an account's QOS or limits change, slurmdbd tells the controller of the users below it, but
 * not of the accounts in between (_modify_unset_users). So only a user's own record is sure. */
void jc_drop_stale_limits(const struct jc_association *association)
{
    for (struct jc_association *above = (struct jc_association *)association->parent; above;
         above = (struct jc_association *)above->parent) {
        size_t kept = 0;
        JC_EACH (limit, above->limits.items, above->limits.count) {
            const struct jc_limit_info *info = &jc_limit_table[limit->kind];
            if (info->is_shared || !info->slurm_name ||
                jc_find_limit(association->limits, limit->kind, limit->resource))
                above->limits.items[kept++] = *limit;
        }
        above->limits.count = kept;
        if (!association->default_qos && above->parent)
            above->default_qos = NULL;
    }
}

/* With groups, it is left to Slurm to say whom it is for. */
struct jc_reservation jc_translate_reservation(struct jc_arena *arena,
                                               const reserve_info_t *reservation)
{
    bool is_open = reservation->flags & (RESERVE_FLAG_FLEX | RESERVE_FLAG_ANY_NODES);
    bool is_plain = !reservation->groups || !*reservation->groups;
    return (struct jc_reservation){jc_copy(arena, reservation->name),
                                   copy_name(arena, reservation->partition),
                                   is_open ? NULL : copy_name(arena, reservation->node_list),
                                   jc_split(arena, is_plain ? reservation->users : NULL, ","),
                                   jc_split(arena, is_plain ? reservation->accounts : NULL, ",")};
}
