/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The answers of sacctmgr. */
#include "lib/live/accounting.h"

#include <stdlib.h>

#include "lib/base/units.h"
#include "lib/live/lines.h"
#include "lib/live/live.h"
#include "lib/syntax/release.h"

#define QOS_COLUMNS "Name,Flags,LimitFactor,UsageFactor"
#define ASSOCIATION_COLUMNS "Cluster,Account,User,Partition,ParentName,QOS,DefaultQOS"

enum {
    QOS_NAME,
    FLAGS,
    LIMIT_FACTOR,
    USAGE_FACTOR,
    QOS_LIMITS
};
enum {
    CLUSTER,
    ACCOUNT,
    USER,
    PARTITION,
    PARENT,
    QOS,
    DEFAULT_QOS,
    ASSOCIATION_LIMITS
};

/* The columns that follow those, in the order of the adapter. */
static const struct column {
    enum jc_limit_kind kind;
    const char *of_qos;
    const char *of_association; /* or NULL */
} limit_columns[] = {
    {JC_MAX_PER_JOB, "MaxTRESPerJob", "MaxTRESPerJob"},
    {JC_MAX_PER_NODE, "MaxTRESPerNode", "MaxTRESPerNode"},
    {JC_MIN_PER_JOB, "MinTRESPerJob", NULL},
    {JC_MAX_PER_USER, "MaxTRESPerUser", NULL},
    {JC_MAX_PER_ACCOUNT, "MaxTRESPerAccount", NULL},
    {JC_GROUP_MAX, "GrpTRES", "GrpTRES"},
    {JC_MINUTES_PER_JOB, "MaxTRESMinsPerJob", "MaxTRESMinsPerJob"},
    {JC_RUN_MINUTES_PER_USER, "MaxTRESRunMinsPerUser", NULL},
    {JC_RUN_MINUTES_PER_ACCOUNT, "MaxTRESRunMinsPerAccount", NULL},
    {JC_GROUP_RUN_MINUTES, "GrpTRESRunMins", "GrpTRESRunMins"},
    {JC_GROUP_MINUTES, "GrpTRESMins", "GrpTRESMins"},
    {JC_MAX_WALL, "MaxWall", "MaxWall"},
    {JC_GROUP_WALL, "GrpWall", "GrpWall"},
    {JC_MAX_JOBS, "MaxJobsPerUser", "MaxJobs"},
    {JC_MAX_JOBS_PER_ACCOUNT, "MaxJobsPerAccount", NULL},
    {JC_GROUP_JOBS, "GrpJobs", "GrpJobs"},
    {JC_MAX_SUBMIT, "MaxSubmitJobsPerUser", "MaxSubmitJobs"},
    {JC_MAX_SUBMIT_PER_ACCOUNT, "MaxSubmitJobsPerAccount", NULL},
    {JC_GROUP_SUBMIT, "GrpSubmitJobs", "GrpSubmitJobs"},
};

enum {
    MOST_COLUMNS = ASSOCIATION_LIMITS + JC_COUNT(limit_columns)
};

const char *jc_accounting_format(struct jc_arena *arena, bool of_qos)
{
    struct jc_buffer format = {.arena = arena};
    jc_buffer_add(&format, of_qos ? "format=" QOS_COLUMNS : "format=" ASSOCIATION_COLUMNS);
    JC_EACH (column, limit_columns, JC_COUNT(limit_columns))
        if (of_qos || column->of_association)
            jc_buffer_format(&format, ",%s", of_qos ? column->of_qos : column->of_association);
    return format.bytes;
}

/* sacctmgr sorts a list by name. With the controller's order, which `order` has, a job that breaks
 * several limits is told of the same one as by the plugin, and gets the same offers. */
static struct jc_strings in_order(struct jc_arena *arena, struct jc_strings items,
                                  struct jc_strings order)
{
    struct jc_strings sorted = {0};
    JC_EACH (name, order.items, items.count > 1 ? order.count : 0)
        JC_EACH (item, items.items, items.count)
            if (jc_starts_with(*item, *name) && strcspn(*item, "=") == strlen(*name))
                jc_strings_add(arena, &sorted, *item);
    return sorted.count == items.count ? sorted : items;
}

/* A limit whose size cannot be told, such as a Relative QOS's percentage, still overrides those
 * that come after it. So it is kept, as one that nothing reaches. */
static void read_resources(const struct jc_live_reader *reader, enum jc_limit_kind kind,
                           const char *text, bool is_relative, struct jc_limit_list *limits)
{
    struct jc_arena *arena = reader->arena;
    struct jc_strings items = in_order(arena, jc_split(arena, text, ","), reader->resources);
    JC_EACH (item, items.items, items.count) {
        const char *equals = strrchr(*item, '=');
        if (!equals)
            continue;
        struct jc_limit limit = {kind, jc_copy_bytes(arena, *item, (size_t)(equals - *item))};
        bool is_read = jc_parse_number(equals + 1, &limit.value) ||
                       (jc_equal(limit.resource, "mem") &&
                        jc_parse_quantity(equals + 1, JC_SIZE, &limit.value));
        if (!is_read || is_relative)
            limit.value = kind == JC_MIN_PER_JOB ? 0 : INT64_MAX / 2;
        *JC_APPEND(arena, limits->items, limits->count) = limit;
    }
}

static struct jc_limit_list read_limits(const struct jc_live_reader *reader, const char **values,
                                        bool of_qos, bool is_relative)
{
    struct jc_limit_list limits = {0};
    bool enforces_run_minutes = jc_release_or_newest(reader->settings.slurm_version) >= 2405;
    JC_EACH (column, limit_columns, JC_COUNT(limit_columns)) {
        enum jc_limit_kind kind = column->kind;
        const char *text = of_qos || column->of_association ? *values++ : "";
        int64_t value = jc_limit_table[kind].measure == JC_MEASURES_TIME
                            ? jc_shown_time(text)
                            : jc_shown_number(text, JC_UNSET);
        if (!*text || ((kind == JC_RUN_MINUTES_PER_USER || kind == JC_RUN_MINUTES_PER_ACCOUNT) &&
                       !enforces_run_minutes))
            continue;
        if (jc_limit_has_resource(kind))
            read_resources(reader, kind, text, is_relative, &limits);
        else if (value != JC_UNSET && value < UINT32_MAX)
            *JC_APPEND(reader->arena, limits.items, limits.count) =
                (struct jc_limit){kind, NULL, value};
    }
    return limits;
}

static double read_factor(const char *text, double otherwise)
{
    double factor = jc_is_digit(*text) ? strtod(text, NULL) : otherwise;
    return factor < UINT32_MAX - 1 ? factor : otherwise;
}

static void read_qos(struct jc_live_reader *reader, char *text)
{
    struct jc_strings flags = jc_split(reader->arena, JC_QOS_FLAG_NAMES, " ");
    const char *columns[MOST_COLUMNS];
    for (char *line = NULL; (line = strsep(&text, "\n"));) {
        if (!jc_cut_columns(line, '|', columns, QOS_LIMITS + JC_COUNT(limit_columns)))
            continue;
        struct jc_qos qos = {
            columns[QOS_NAME], 0, read_factor(columns[LIMIT_FACTOR], 0),
            read_factor(columns[USAGE_FACTOR], 1),
            read_limits(reader, columns + QOS_LIMITS, true, jc_lists(columns[FLAGS], "Relative"))};
        for (size_t bit = 0; bit < flags.count; bit++)
            qos.flags |= jc_lists(columns[FLAGS], flags.items[bit]) ? 1U << bit : 0;
        *JC_APPEND(reader->arena, reader->records.qos, reader->records.qos_count) = qos;
    }
    reader->records.has_qos = reader->records.qos_count > 0;
}

struct row {
    struct jc_association association;
    const char *parent;
};

struct tree {
    struct row **rows;
    size_t count;
    struct jc_map accounts;
};

static void read_associations(const struct jc_live_reader *reader, char *text, bool of_users,
                              struct tree *tree)
{
    struct jc_arena *arena = reader->arena;
    const char *columns[MOST_COLUMNS];
    size_t count = ASSOCIATION_LIMITS;
    struct jc_strings all_qos = {0};
    JC_EACH (qos, reader->records.qos, reader->records.qos_count)
        jc_strings_add(arena, &all_qos, qos->name);
    JC_EACH (column, limit_columns, JC_COUNT(limit_columns))
        count += column->of_association != NULL;
    for (char *line = NULL; (line = strsep(&text, "\n"));) {
        if (!jc_cut_columns(line, '|', columns, count) ||
            !jc_same_name(columns[CLUSTER], reader->settings.name) || !*columns[ACCOUNT] ||
            !*columns[USER] == of_users)
            continue;
        struct row *row = JC_NEW(arena, struct row);
        row->parent = of_users ? columns[ACCOUNT] : columns[PARENT];
        row->association = (struct jc_association){
            .account = columns[ACCOUNT],
            .user = of_users ? columns[USER] : NULL,
            .partition = jc_shown(columns[PARTITION]),
            .lists_qos = of_users,
            .qos = in_order(arena, jc_split(arena, of_users ? columns[QOS] : NULL, ","), all_qos),
            .default_qos = jc_shown(columns[DEFAULT_QOS]),
            .limits = read_limits(reader, columns + ASSOCIATION_LIMITS, false, false),
        };
        if (of_users || !jc_map_put(arena, &tree->accounts, columns[ACCOUNT], row))
            *JC_APPEND(arena, tree->rows, tree->count) = row;
    }
}

/* Whether the accounts above `row` are all shown, up to root. PrivateData may hide some. */
static bool reaches_root(const struct tree *tree, const struct row *row)
{
    for (size_t depth = 0; row && *row->parent && depth < tree->count; depth++)
        row = jc_map_get(&tree->accounts, row->parent);
    return row && !*row->parent;
}

/* Keeps the users' associations, and the accounts above them. If any of those is hidden, no account
 * is kept, and so nothing is concluded from where an account lies. */
static struct jc_associations link_users(struct jc_live_reader *reader, const struct tree *tree)
{
    struct jc_associations kept = {0};
    struct jc_map seen = {0};
    bool is_whole = true;
    JC_EACH (row, tree->rows, tree->count)
        is_whole &= !(*row)->association.user || reaches_root(tree, *row);
    if (!is_whole)
        jc_strings_add(reader->arena, &reader->live->gaps,
                       "limits that a whole account shares, since sacctmgr does not show them");
    JC_EACH (user, tree->rows, tree->count) {
        for (struct row *row = (*user)->association.user ? *user : NULL; row;) {
            struct row *above =
                is_whole ? (struct row *)jc_map_get(&tree->accounts, row->parent) : NULL;
            row->association.parent = above ? &above->association : NULL;
            *JC_APPEND(reader->arena, kept.items, kept.count) = &row->association;
            row = above && !jc_map_put(reader->arena, &seen, above->association.account, above)
                      ? above
                      : NULL;
        }
    }
    return jc_sort_associations(kept);
}

void jc_live_read_accounting(struct jc_live_reader *reader)
{
    const struct jc_live_input *input = reader->input;
    char *qos = jc_live_answer(reader, JC_QUERY_QOS, "accounts and QOS", NULL);
    if (!qos)
        return;
    read_qos(reader, qos);
    const char *hidden_by = jc_lists(reader->private_data, "users") ? "users" : "accounts";
    char *users = jc_live_answer(reader, JC_QUERY_ASSOCIATIONS, "accounts",
                                 input->is_other_user ? hidden_by : NULL);
    char *usual = users ? jc_live_answer(reader, JC_QUERY_USER, "accounts", NULL) : NULL;
    if (!usual)
        return;
    usual[strcspn(usual, "\n")] = '\0';
    struct tree tree = {0};
    read_associations(reader, input->answers[JC_QUERY_ACCOUNTS].text, false, &tree);
    read_associations(reader, users, true, &tree);
    JC_EACH (row, tree.rows, tree.count)
        (*row)->association.is_default =
            jc_same_name((*row)->association.user, input->questions.user) &&
            jc_equal((*row)->association.account, usual);
    reader->live->associations = link_users(reader, &tree);
    reader->live->knows_associations = true;
}
