/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "cli/jobcheck/why.h"

#include <inttypes.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

#include "cli/common/json.h"
#include "cli/jobcheck/live/ask.h"
#include "cli/jobcheck/site.h"
#include "cli/jobcheck/user.h"
#include "lib/policy/load.h"
#include "lib/syntax/array.h"
#include "lib/why/why.h"

enum {
    MOST_NAMED = 8, /* jobs and users, for one cause */
    SCRATCH_BYTES = 16 * 1024
};

static const char *const outlooks[] = {
    [JC_NEVER] = "never",     [JC_HELD] = "held",       [JC_LATER] = "later",
    [JC_WAITING] = "waiting", [JC_STARTED] = "started",
};

/* The jobs that one thing stops, for --all. */
struct cause {
    const char *name;
    const struct jc_queued_job *first;
    int64_t count;
    struct jc_strings ids;
    struct jc_strings users;
};

struct report {
    struct jc_arena *arena;
    const struct jc_arguments *arguments;
    struct jc_why *why;
    size_t entries;
    struct cause **causes;
    size_t cause_count;
    struct jc_map causes_by_name;
    enum jc_exit status;
};

/* The waiting tasks of an array, and the parts of a heterogeneous job, go by its number. */
static const char *id_of(struct jc_arena *arena, const struct jc_queued_job *job)
{
    return job->part || strchr(job->id, '[') ? jc_format(arena, "%" PRId64, job->family) : job->id;
}

static const char *owner_of(const struct jc_queued_job *job)
{
    return job->request->columns[JC_SHOWN_USER];
}

static void print_text(struct jc_arena *arena, const struct jc_queued_job *job,
                       const struct jc_explanation *explanation)
{
    struct jc_strings words = {0};
    printf("%s %s%s: %s\n    %s\n", jc_printable(arena, id_of(arena, job)),
           jc_excerpt(arena, job->name),
           job->tasks > 1 ? jc_format(arena, " (%s)", jc_counted(arena, job->tasks, "task")) : "",
           explanation->summary, jc_printable(arena, explanation->message));
    if (explanation->hint)
        printf("    %s\n", jc_printable(arena, explanation->hint));
    JC_EACH (word, explanation->command.items, explanation->command.count)
        jc_strings_add(arena, &words,
                       jc_printable(arena, strchr(*word, '[') ? jc_format(arena, "'%s'", *word)
                                                              : jc_shell_word(arena, *word)));
    if (words.count)
        printf("    = %s\n", jc_join(arena, words, " "));
}

struct entry {
    struct report *report;
    const struct jc_queued_job *job;
    struct jc_explanation explanation;
};

static void print_json(struct jc_arena *arena, void *context)
{
    const struct entry *entry = context;
    const struct jc_queued_job *job = entry->job;
    const struct jc_explanation *explanation = &entry->explanation;
    jc_json_use(arena);
    json_t *command = explanation->command.count ? json_array() : json_null();
    JC_EACH (word, explanation->command.items, explanation->command.count)
        json_array_append_new(command, jc_json_text(*word));
    jc_json_print_item(
        json_pack("{s:o, s:s, s:o, s:o, s:o, s:o, s:o, s:o, s:o, s:I, s:o}", "id",
                  jc_json_text(id_of(arena, job)), "outlook", outlooks[explanation->outlook],
                  "reason", jc_json_text(job->request->columns[JC_SHOWN_REASON]), "message",
                  jc_json_text(explanation->message), "hint", jc_json_text(explanation->hint),
                  "command", command, "not_before",
                  explanation->not_before ? json_integer(explanation->not_before) : json_null(),
                  "name", jc_json_text(job->name), "user", jc_json_text(owner_of(job)), "tasks",
                  (json_int_t)job->tasks, "cause", jc_json_text(explanation->cause)),
        &entry->report->entries);
}

/* Each entry has memory of its own, since there may be very many. */
static void add_json(struct entry entry)
{
    char buffer[SCRATCH_BYTES];
    struct jc_arena scratch;
    jc_arena_init(&scratch, buffer, sizeof buffer);
    bool is_printed = jc_try(&scratch, print_json, &entry);
    jc_arena_release(&scratch);
    if (!is_printed)
        jc_fail_memory(entry.report->arena);
}

static void add_to_cause(struct report *report, const struct jc_queued_job *job, const char *name)
{
    struct jc_arena *arena = report->arena;
    struct cause *cause = (struct cause *)jc_map_get(&report->causes_by_name, name);
    if (!cause) {
        cause = *JC_APPEND(arena, report->causes, report->cause_count) =
            JC_NEW(arena, struct cause);
        *cause = (struct cause){name, job};
        jc_map_put(arena, &report->causes_by_name, name, cause);
    }
    cause->count += job->tasks;
    if (cause->ids.count <= MOST_NAMED)
        jc_strings_add(arena, &cause->ids,
                       cause->ids.count < MOST_NAMED ? id_of(arena, job) : "more");
    if (cause->users.count <= MOST_NAMED && !jc_strings_contain(cause->users, owner_of(job)))
        jc_strings_add(arena, &cause->users,
                       cause->users.count < MOST_NAMED ? owner_of(job) : "more");
}

static int compare_causes(const void *first, const void *second)
{
    const struct cause *a = *(const struct cause *const *)first;
    const struct cause *b = *(const struct cause *const *)second;
    return a->count != b->count ? (a->count < b->count) - (a->count > b->count)
                                : strcmp(a->name, b->name);
}

static void print_causes(struct report *report)
{
    struct jc_arena *arena = report->arena;
    if (report->cause_count)
        qsort(report->causes, report->cause_count, sizeof(struct cause *), compare_causes);
    JC_EACH (item, report->causes, report->cause_count) {
        const struct cause *cause = *item;
        printf("%s will never start: %s\n    Users: %s\n    Jobs: %s\n    Job %s: %s\n",
               jc_counted(arena, cause->count, "job"), jc_printable(arena, cause->name),
               jc_printable(arena, jc_join_words(arena, cause->users, "and")),
               jc_printable(arena, jc_join_words(arena, cause->ids, "and")),
               jc_printable(arena, cause->ids.items[0]),
               jc_printable(arena, jc_explain_job(report->why, cause->first, false).message));
    }
}

static void add_job(struct report *report, const struct jc_queued_job *job)
{
    bool is_json = report->arguments->format == &jc_json_format;
    bool is_grouped = report->arguments->all && !is_json;
    struct jc_explanation explanation = jc_explain_job(report->why, job, !is_grouped);
    if (explanation.outlook == JC_NEVER && report->status == JC_EXIT_OK)
        report->status = JC_EXIT_FAULT;
    if (is_json) {
        add_json((struct entry){report, job, explanation});
        return;
    }
    report->entries++;
    if (is_grouped)
        add_to_cause(report, job, explanation.cause);
    else
        print_text(report->arena, job, &explanation);
}

/* "7" names all of an array or a heterogeneous job, and "7_3" a task whether or not it has been
 * split off. */
static bool is_named(struct jc_arena *arena, const struct jc_queued_job *job, const char *name)
{
    const char *rest = name;
    int64_t number = 0;
    int64_t task = 0;
    struct jc_array before;
    struct jc_array after;
    jc_scan_number(&rest, &number);
    if (number != job->family && number != job->number)
        return false;
    if (!*rest)
        return job->part <= 1 || number != job->family;
    const char *range = strchr(job->id, '[');
    if (!range || *rest != '_' || !jc_parse_number(rest + 1, &task))
        return jc_equal(name, job->id) || (range && jc_starts_with(rest, "_["));
    const char *indices = jc_copy_bytes(arena, range + 1, strcspn(range + 1, "]"));
    return !jc_array_parse(arena, indices, &before) &&
           !jc_array_parse(arena, jc_format(arena, "%s,%" PRId64, indices, task), &after) &&
           before.size == after.size;
}

static void add_named(struct report *report, const struct jc_queue *queue, const char *name)
{
    size_t before = report->entries;
    JC_EACH (job, queue->jobs, queue->count)
        if (is_named(report->arena, job, name))
            add_job(report, job);
    if (report->entries > before)
        return;
    fflush(stdout);
    fprintf(stderr,
            JC_COMMAND ": error: squeue shows no job %s; for one that has ended, ask sacct\n",
            jc_excerpt(report->arena, name));
    report->status = JC_EXIT_TROUBLE;
}

enum jc_exit jc_print_why(struct jc_arena *arena, const struct jc_arguments *arguments,
                          const struct jc_policy *rules)
{
    struct jc_strings names = arguments->scripts;
    struct jc_user user = jc_whole_user(arena, arguments->user);
    struct jc_questions questions = {user.name, arguments->all, .all_jobs = true,
                                     .ended_jobs = !arguments->all};
    arena->limit = SIZE_MAX;
    const struct jc_live *live =
        jc_ask_cluster(arena, questions, user.uid != getuid() && getuid() != 0, arguments->timeout);
    if (!live->knows_jobs)
        jc_fail(arena, JC_NOWHERE, "cannot read %s", live->gaps.items[live->gaps.count - 1]);
    jc_tell_gaps(arena, live->gaps);

    struct report report = {
        arena, arguments,
        jc_why_start(arena, live, &user, jc_policy_with_fit_rules(arena, NULL), rules, time(NULL))};
    bool is_json = arguments->format == &jc_json_format;
    fputs(is_json ? "{\"version\": 1, \"jobs\": [" : "", stdout);
    JC_EACH (name, names.items, names.count)
        add_named(&report, &live->queue, *name);
    JC_EACH (job, live->queue.jobs, names.count ? 0 : live->queue.count)
        if (job->is_waiting && job->part <= 1 &&
            (arguments->all ? jc_never_starts(report.why, job)
                            : jc_equal(owner_of(job), user.name)))
            add_job(&report, job);
    print_causes(&report);
    if (is_json)
        puts("\n]}");
    else if (!report.entries && !names.count)
        puts(arguments->all ? "Every waiting job that you can see can start."
                            : "No job of yours is waiting.");
    return report.status;
}
