/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "lib/history/past.h"

#include <inttypes.h>
#include <string.h>

#include "lib/base/date.h"
#include "lib/history/submit_line.h"
#include "lib/history/values.h"
#include "lib/place/place.h"
#include "lib/syntax/array.h"

enum {
    ARRAYS_REMEMBERED = 16384
};

/* sacct records only the totals of these fields. If only some of a job's options are known, mixing
 * them with those totals could give a request that contradicts itself. */
#define SHAPE_FIELDS ((JC_BIT(SHARING) - JC_BIT(MIN_NODES)) | JC_BIT(OVERCOMMIT) | JC_BIT(NODELIST))
/* These fields are not on a command line, or depend on when and where it was typed. */
#define UNTYPED_FIELDS                                                                             \
    (JC_BIT(BEGIN) | JC_BIT(DEADLINE) | JC_BIT(ADMIN_COMMENT) | JC_BIT(WORK_DIR) |                 \
     JC_BIT(SUBMIT_HOST))
/* Slurm fills these in if the user does not. */
#define DEFAULTED_FIELDS                                                                           \
    (JC_BIT(PARTITION) | JC_BIT(ACCOUNT) | JC_BIT(QOS) | JC_BIT(NAME) | JC_BIT(WCKEY) |            \
     JC_BIT(WORK_DIR))

static const struct text_column {
    enum jc_sacct_column column;
    enum jc_field field;
    bool may_be_empty; /* otherwise an empty cell is one that the site does not record */
} text_columns[] = {
    {JC_SACCT_PARTITION, JC_FIELD_PARTITION, false},
    {JC_SACCT_ACCOUNT, JC_FIELD_ACCOUNT, false},
    {JC_SACCT_QOS, JC_FIELD_QOS, false},
    {JC_SACCT_NAME, JC_FIELD_NAME, false},
    {JC_SACCT_WORK_DIR, JC_FIELD_WORK_DIR, false},
    {JC_SACCT_COMMENT, JC_FIELD_COMMENT, false},
    {JC_SACCT_WCKEY, JC_FIELD_WCKEY, false},
    {JC_SACCT_RESERVATION, JC_FIELD_RESERVATION, true},
    {JC_SACCT_CONSTRAINTS, JC_FIELD_CONSTRAINT, true},
};

struct jc_past {
    struct jc_sacct *rows;
    const struct jc_submit_lines *lines;
    const struct jc_cluster *cluster;
    bool reads_dates;
    bool row_is_unread; /* the current row was read ahead, to find the end of an array */
    /* The arrays seen so far. A task that was requeued, or that started late, may come long after
     * the others. */
    int64_t arrays[ARRAYS_REMEMBERED];
};

struct jc_past *jc_past_open(struct jc_arena *arena, struct jc_lines lines,
                             const struct jc_policy *policy, unsigned needs)
{
    struct jc_past *past = JC_NEW(arena, struct jc_past);
    past->rows = jc_sacct_from_lines(arena, lines, JC_REPLAY_COMMAND);
    jc_sacct_require_arrays(past->rows);
    past->lines = jc_submit_lines_make(arena, policy);
    past->cluster = policy->cluster;
    past->reads_dates = needs & JC_NEEDS_TIME;
    return past;
}

/* NULL if the column is absent, or sacct cut the value. */
static const char *whole_text(struct jc_sacct *rows, enum jc_sacct_column column)
{
    return jc_sacct_has(rows, column) && !jc_sacct_is_cut(rows, column)
               ? jc_sacct_text(rows, column)
               : NULL;
}

static void read_texts(struct jc_sacct *rows, struct jc_arena *arena, struct jc_past_job *job)
{
    JC_EACH (text, text_columns, JC_COUNT(text_columns)) {
        const char *value = whole_text(rows, text->column);
        if (!value || (!*value && !text->may_be_empty))
            continue;
        /* No constraint has a space, so this one has taken in part of a later cell. */
        if (text->field == JC_FIELD_CONSTRAINT && strchr(value, ' '))
            continue;
        /* A star marks the user's default WCKey. */
        value += text->field == JC_FIELD_WCKEY && *value == '*';
        job->known.values |= JC_FIELD_BIT(text->field);
        job->known.given |= JC_FIELD_BIT(text->field) & ~DEFAULTED_FIELDS;
        if (*value)
            jc_request_set(&job->request, text->field, JC_TEXT_VALUE(jc_copy(arena, value)));
    }
    const char *user = whole_text(rows, JC_SACCT_USER);
    job->facts.user.name = user && *user ? jc_copy(arena, user) : NULL;
    const char *group = whole_text(rows, JC_SACCT_GROUP);
    job->facts.group = group && *group ? jc_copy(arena, group) : NULL;
    job->facts.user.uid = jc_sacct_count(rows, JC_SACCT_UID);
}

static void read_time(struct jc_sacct *rows, struct jc_past_job *job)
{
    int64_t time = jc_sacct_milliseconds(rows, JC_SACCT_TIME_LIMIT);
    if (time == JC_UNSET)
        time = jc_sacct_count(rows, JC_SACCT_TIME_LIMIT_RAW);
    else if (time != JC_UNLIMITED)
        time = jc_divide_up(time, JC_MS_PER_MINUTE);
    job->request.time = time;
    if (time != JC_UNSET) {
        job->known.values |= JC_BIT(TIME);
    } else if (jc_equal(jc_sacct_text(rows, JC_SACCT_TIME_LIMIT), "Partition_Limit") ||
               jc_equal(jc_sacct_text(rows, JC_SACCT_TIME_LIMIT_RAW), "Partition_Limit")) {
        job->known.values |= job->request.partition ? JC_BIT(TIME) : 0;
        job->known.given |= JC_BIT(TIME);
    }
}

static int64_t requested(struct jc_sacct *rows, const char *tres, enum jc_sacct_column column)
{
    int64_t count = jc_sacct_tres(rows, JC_SACCT_REQ_TRES, tres);
    if (count == JC_UNSET)
        count = jc_sacct_count(rows, column);
    return count > 0 && count <= INT32_MAX ? count : JC_UNSET;
}

static void read_memory(struct jc_sacct *rows, int64_t nodes, struct jc_past_job *job)
{
    int64_t cpus = job->request.total_cpus;
    int64_t bytes = jc_sacct_tres(rows, JC_SACCT_REQ_TRES, "mem");
    if (bytes == JC_UNSET)
        bytes = jc_sacct_requested_bytes(rows, nodes, cpus);
    if (bytes < JC_MEBIBYTE || bytes == JC_UNLIMITED)
        return;
    int64_t total = bytes / JC_MEBIBYTE;
    if (total % cpus == 0 || nodes == JC_UNSET)
        job->request.mem_per_cpu = jc_max(total / cpus, 1);
    else
        job->request.mem = jc_max(total / nodes, 1);
    job->known.values |= JC_BIT(MEM);
}

/* The loosest request with the recorded totals, so that it fits wherever the real one did. */
static void read_size(struct jc_sacct *rows, struct jc_arena *arena, struct jc_past_job *job)
{
    int64_t cpus = requested(rows, "cpu", JC_SACCT_REQ_CPUS);
    int64_t nodes = requested(rows, "node", JC_SACCT_REQ_NODES);
    if (cpus == JC_UNSET)
        return;
    job->request.ntasks = job->request.total_cpus = cpus;
    job->request.min_nodes = nodes > 1 ? jc_min(nodes, cpus) : JC_UNSET;
    job->known.values |= JC_BIT(TOTAL_CPUS) | (nodes != JC_UNSET ? JC_BIT(MIN_NODES) : 0);
    read_memory(rows, nodes, job);

    const char *tres = whole_text(rows, JC_SACCT_REQ_TRES);
    int64_t gpus = jc_sacct_tres(rows, JC_SACCT_REQ_TRES, "gres/gpu");
    if (gpus > 0)
        job->request.gres_per_job = jc_format(arena, "gpu:%" PRId64, gpus);
    if (gpus > 0 || (tres && *tres && !strstr(tres, "gres/gpu")))
        job->known.values |= JC_BIT(GRES_PER_JOB);
}

static void copy_fields(struct jc_request *to, const struct jc_request *from, jc_fields fields)
{
    JC_EACH_FIELD (field, fields)
        jc_request_set(to, field, jc_request_get(from, field));
}

/* Whether the command line accounts for what sacct recorded. False if the job has a value that must
 * have come from elsewhere, such as an SBATCH_* variable. */
static bool explains(const struct jc_cluster *cluster, const struct jc_request *typed,
                     const struct jc_request *recorded)
{
    if ((recorded->constraint && !typed->constraint) ||
        (recorded->reservation && !typed->reservation))
        return false;
    const struct jc_partition *partition =
        cluster && recorded->partition ? jc_cluster_partition(cluster, recorded->partition) : NULL;
    return !partition || typed->time != JC_UNSET || recorded->time == JC_UNSET ||
           recorded->time == jc_or_default(partition->default_time, partition->max_time);
}

static void take_whole_line(const struct jc_request *typed, struct jc_past_job *job)
{
    struct jc_request recorded = job->request;
    job->request = *typed;
    job->facts.knows_arguments = true; /* there are none, since there is no script */
    copy_fields(&job->request, &recorded, UNTYPED_FIELDS | (typed->name ? 0 : JC_BIT(NAME)));
    job->facts.user.default_account = typed->account ? NULL : recorded.account;
    job->facts.user.default_qos = typed->qos ? NULL : recorded.qos;
    job->known.values |= ~(UNTYPED_FIELDS | JC_BIT(ACCOUNT) | JC_BIT(QOS) | JC_BIT(NAME));
    job->known.given |= ~(UNTYPED_FIELDS | JC_BIT(NAME));
}

static void read_submit_line(struct jc_past *past, struct jc_arena *arena, struct jc_past_job *job)
{
    const char *line = whole_text(past->rows, JC_SACCT_SUBMIT_LINE);
    if (!line || !*line)
        return;
    struct jc_typed typed = jc_submit_line_read(arena, past->lines, line);
    if (!typed.request) {
        job->known.values |= jc_starts_with(line, "sbatch ") ? JC_BIT(INTERACTIVE) : 0;
        return;
    }
    jc_fields fields = jc_request_given(typed.request) & ~UNTYPED_FIELDS;
    if (typed.whole && explains(past->cluster, typed.request, &job->request)) {
        take_whole_line(typed.request, job);
    } else {
        /* A name or a comment may have had a space in it, which the line does not show. */
        fields &= ~(SHAPE_FIELDS | JC_BIT(NAME) | JC_BIT(COMMENT));
        fields |= JC_BIT(INTERACTIVE);
        copy_fields(&job->request, typed.request, fields);
    }
    job->known.values |= fields;
    job->known.given |= fields;
}

/* The array that the row is a task of, or 0. `*tasks` gains the tasks that the row stands for. */
static int64_t array_of(struct jc_sacct *rows, struct jc_arena *arena, int64_t *tasks)
{
    const char *id = jc_sacct_text(rows, JC_SACCT_JOB_ID);
    int64_t number = 0;
    if (!jc_scan_number(&id, &number))
        jc_sacct_fail(rows, JC_SACCT_JOB_ID, "is not the id of a job");
    if (*id != '_')
        return 0;
    /* Tasks that have not started share a row, 12_[3-9%2], which sacct may cut short. */
    struct jc_array waiting = {.size = 1};
    if (id[1] == '[' &&
        jc_array_parse(arena, jc_copy_bytes(arena, id + 2, strcspn(id + 2, "]")), &waiting))
        waiting.size = 1;
    *tasks = waiting.size;
    return number;
}

static bool next_job_row(struct jc_past *past)
{
    if (past->row_is_unread) {
        past->row_is_unread = false;
        return true;
    }
    while (jc_sacct_next(past->rows))
        if (!jc_sacct_is_step(past->rows))
            return true;
    return false;
}

static void gather_array(struct jc_past *past, struct jc_arena *arena, int64_t array, int64_t size,
                         struct jc_past_job *job)
{
    past->arrays[array % ARRAYS_REMEMBERED] = array;
    for (int64_t tasks = 0; !past->row_is_unread && next_job_row(past);) {
        past->row_is_unread = array_of(past->rows, arena, &tasks) != array;
        size += past->row_is_unread ? 0 : tasks;
    }
    job->id = jc_copy_bytes(arena, job->id, strcspn(job->id, "_"));
    if (!job->request.array)
        job->request.array = jc_format(arena, "0-%" PRId64, jc_min(size - 1, JC_ARRAY_MAX_INDEX));
}

bool jc_past_next(struct jc_past *past, struct jc_arena *scratch, struct jc_past_job *job)
{
    int64_t array = 0;
    int64_t size = 0;
    do {
        if (!next_job_row(past))
            return false;
        array = array_of(past->rows, scratch, &size);
    } while (array && past->arrays[array % ARRAYS_REMEMBERED] == array);

    job->id = jc_copy(scratch, jc_sacct_text(past->rows, JC_SACCT_JOB_ID));
    job->request = jc_empty_request;
    job->facts = jc_no_facts;
    job->known = (struct jc_knowledge){JC_BIT(ARRAY), JC_BIT(ARRAY)};
    job->facts.het_part = jc_or_default(jc_sacct_het_part(past->rows), 0);
    read_texts(past->rows, scratch, job);
    if (past->reads_dates)
        jc_parse_moment(jc_sacct_text(past->rows, JC_SACCT_SUBMIT), &job->facts.now);
    read_time(past->rows, job);
    read_size(past->rows, scratch, job);
    if (!strchr(job->id, '+'))
        read_submit_line(past, scratch, job);
    if (array)
        gather_array(past, scratch, array, size, job);
    return true;
}
