/* SPDX-License-Identifier: GPL-2.0-or-later */
/* jobcheck-admin report: says what the rules did, from the plugin's journal. */
#include <glob.h>
#include <inttypes.h>
#include <stdio.h>
#include <time.h>

#include "cli/admin/replay/replay.h"
#include "cli/admin/verb.h"
#include "cli/common/paths.h"
#include "cli/common/report.h"
#include "lib/base/date.h"
#include "lib/base/units.h"
#include "lib/policy/load.h"

enum {
    OPTION_RULES,
    OPTION_SINCE,
    OPTION_FORMAT
};

enum {
    STUCK_AFTER = 3,  /* refusals in a row */
    RULES_KEPT = 8,   /* of those that refused one job */
    VERSIONS_KEPT = 5 /* the latest ones */
};

/* A user's submissions since the last one that passed. */
struct refusals {
    const char *user;
    int64_t count;
    int64_t last_time;
    struct jc_rule_tally *rules[RULES_KEPT]; /* that refused the last one */
    size_t rule_count;
};

/* The parts of a heterogeneous job come one at a time, and a later one may refuse the job. So what
 * came before the last submission is kept, to take back its first part's pass. */
struct user_history {
    struct refusals now;
    struct refusals before;
};

/* A stretch of the journal that one version of the rules wrote. */
struct version {
    uint32_t fingerprint;
    int64_t first;
    int64_t last;
};

struct report {
    struct jc_replay *tallies;
    const struct jc_policy *policy; /* NULL if no rule file was found */
    const char *rules;
    struct user_history *users; /* by the index of a user's tally */
    size_t user_count;
    struct version versions[VERSIONS_KEPT];
    size_t version_count;
};

static void note_version(struct report *report, const struct jc_journal_entry *entry)
{
    struct version *versions = report->versions;
    size_t count = report->version_count;
    if (count && versions[count - 1].fingerprint == entry->fingerprint) {
        versions[count - 1].last = entry->facts.now;
        return;
    }
    if (count == VERSIONS_KEPT)
        memmove(versions, versions + 1, --count * sizeof *versions);
    versions[count] = (struct version){entry->fingerprint, entry->facts.now, entry->facts.now};
    report->version_count = count + 1;
}

static void note_submission(struct report *report, const struct jc_user_tally *user,
                            const struct jc_journal_entry *entry)
{
    const struct jc_verdict *verdict = entry->verdict;
    while (report->user_count <= user->index)
        *JC_APPEND(report->tallies->arena, report->users, report->user_count) =
            (struct user_history){0};
    struct user_history *history = &report->users[user->index];
    struct refusals *refusals = &history->now;
    bool is_later_part = entry->facts.het_part > 0;
    if (is_later_part && (verdict->accepted || refusals->count))
        return;
    if (!is_later_part)
        history->before = *refusals;
    JC_EACH (rule, history->before.rules, history->before.rule_count) {
        (*rule)->retried += !is_later_part;
        (*rule)->passed += is_later_part ? -1 : verdict->accepted;
    }
    *refusals = (struct refusals){user->name, verdict->accepted ? 0 : history->before.count + 1,
                                  entry->facts.now};
    JC_EACH (finding, verdict->findings, verdict->finding_count)
        if (finding->level == JC_ERROR && refusals->rule_count < RULES_KEPT)
            refusals->rules[refusals->rule_count++] =
                jc_replay_refusals(report->tallies, finding->id);
}

/* A deferred job is sent again by its client, and has another line then. */
static void take_line(void *context, struct jc_arena *scratch, struct jc_past_job *job,
                      const struct jc_recorded *recorded)
{
    struct report *report = context;
    const struct jc_journal_entry *entry = &recorded->entry;
    if (entry->deferred)
        return;
    const struct jc_user_tally *user = jc_replay_judge(report->tallies, scratch, job, recorded);
    note_version(report, entry);
    if (!entry->job_id)
        note_submission(report, user, entry);
}

static struct jc_strings refusing_rules(struct jc_arena *arena, const struct refusals *refusals)
{
    struct jc_strings ids = {0};
    JC_EACH (rule, refusals->rules, refusals->rule_count)
        jc_strings_add_once(arena, &ids, (*rule)->id);
    return ids;
}

/* max-running holds jobs back with no finding, so it is never listed. */
static struct jc_strings idle_rules(const struct report *report)
{
    struct jc_strings ids = {0};
    if (!report->policy)
        return ids;
    const struct jc_policy *policy = jc_policy_copy(report->tallies->arena, report->policy);
    JC_EACH (rule, policy->rewrites, policy->rewrite_count + policy->check_count)
        if (!jc_map_get(&report->tallies->rule_by_id, rule->id) &&
            !(policy->running_cap && policy->running_cap->id == rule->id))
            jc_strings_add(report->tallies->arena, &ids, rule->id);
    return ids;
}

static void print_stuck(const struct report *report)
{
    struct jc_arena *arena = report->tallies->arena;
    const char *heading = "\nStuck, with no job accepted since:\n";
    JC_EACH (user, report->users, report->user_count) {
        const struct refusals *refusals = &user->now;
        if (refusals->count < STUCK_AFTER)
            continue;
        printf("%s  %s: refused %" PRId64 " times in a row, last at %s by %s\n", heading,
               jc_excerpt(arena, refusals->user), refusals->count,
               jc_spell_moment(arena, refusals->last_time),
               jc_join_words(arena, refusing_rules(arena, refusals), "and"));
        heading = "";
    }
}

static void print_text(const struct report *report, const struct jc_input *input)
{
    struct jc_arena *arena = report->tallies->arena;
    struct jc_strings idle = idle_rules(report);
    jc_replay_print_text(report->tallies);
    print_stuck(report);
    if (!report->policy)
        puts("\nTo list the rules that never fired, name the rule file with --rules.");
    else if (idle.count)
        printf("\nRules that never fired: %s\n", jc_join(arena, idle, ", "));
    if (report->version_count)
        puts("\nThe latest versions of the rules:");
    JC_EACH (version, report->versions, report->version_count)
        printf("  fingerprint=%08" PRIx32 " from %s to %s\n", version->fingerprint,
               jc_spell_moment(arena, version->first), jc_spell_moment(arena, version->last));
    jc_print_dropped(arena, input);
}

static void print_json(const struct report *report, const struct jc_input *input)
{
    struct jc_arena *arena = report->tallies->arena;
    json_t *document = jc_replay_json(report->tallies);
    json_t *stuck = json_array();
    json_t *versions = json_array();
    JC_EACH (user, report->users, report->user_count)
        if (user->now.count >= STUCK_AFTER)
            json_array_append_new(stuck,
                                  json_pack("{so sI sI so}", "user", jc_json_text(user->now.user),
                                            "refusals", (json_int_t)user->now.count, "last",
                                            (json_int_t)user->now.last_time, "rules",
                                            jc_json_texts(refusing_rules(arena, &user->now))));
    JC_EACH (version, report->versions, report->version_count)
        json_array_append_new(
            versions, json_pack("{ss sI sI}", "fingerprint",
                                jc_format(arena, "%08" PRIx32, version->fingerprint), "first",
                                (json_int_t)version->first, "last", (json_int_t)version->last));
    json_object_update(document,
                       json_pack("{so so so s{sI sI}}", "stuck", stuck, "never_fired",
                                 report->policy ? jc_json_texts(idle_rules(report)) : json_null(),
                                 "versions", versions, "journal", "dropped",
                                 (json_int_t)input->dropped, "torn", (json_int_t)input->torn));
    jc_json_print(document);
}

static bool parse_since(const char *text, int64_t *since)
{
    int64_t minutes = 0;
    if (!jc_parse_quantity(text, JC_TIME, &minutes))
        return jc_parse_moment(text, since);
    *since = time(NULL) - jc_multiply(minutes, 60);
    return true;
}

static void load_rules(struct jc_arena *arena, void *context)
{
    struct report *report = context;
    report->policy = jc_policy_load(arena, report->rules, NULL);
}

/* The journal and what logrotate has made of it: PATH.1 or PATH-20270331. There may be none yet. */
static struct jc_strings journals_at(struct jc_arena *arena, const char *command, const char *path)
{
    struct jc_buffer pattern = {.arena = arena};
    struct jc_strings paths = {0};
    glob_t found = {0};
    for (const char *c = path; *c; c++)
        jc_buffer_format(&pattern, "%s%c", strchr("*?[\\", *c) ? "\\" : "", *c);
    glob(jc_format(arena, "%s[.-][0-9]*", pattern.bytes), 0, NULL, &found);
    JC_EACH (name, found.gl_pathv, found.gl_pathc) {
        if (jc_is_digit((*name)[strlen(*name) - 1]))
            jc_strings_add(arena, &paths, jc_copy(arena, *name));
        else
            fprintf(stderr, "%s: note: left out %s, which may be compressed\n", command,
                    jc_printable(arena, *name));
    }
    globfree(&found);
    if (!jc_is_absent(path))
        jc_strings_add(arena, &paths, path);
    else if (!paths.count)
        fprintf(stderr, "%s: note: there is no %s yet\n", command, jc_printable(arena, path));
    return paths;
}

static enum jc_exit run(struct jc_arena *arena, const struct jc_verb_arguments *arguments)
{
    const char *since = jc_argument(arguments, OPTION_SINCE);
    const char *named_rules = jc_argument(arguments, OPTION_RULES);
    struct report report = {jc_replay_start(arena, NULL, NULL),
                            .rules = jc_find_rules(arena, named_rules)};
    struct jc_input input = {arguments->command, .take = take_line, .context = &report};
    struct jc_strings paths = arguments->operands;
    bool wants_json = false;
    if (!jc_format_argument(arguments, OPTION_FORMAT, &wants_json))
        return JC_EXIT_TROUBLE;
    if (since && !parse_since(since, &input.since))
        return jc_usage_error(arguments->command,
                              "--since takes 7d, 12h, 2027-03-31 or 2027-03-31T12:30, not '%s'",
                              jc_excerpt(arena, since));
    /* A journal that is named can still be read while the installed rules are broken. */
    if (report.rules && !jc_try(arena, load_rules, &report)) {
        if (named_rules || !paths.count)
            jc_fail_again(arena);
        jc_print_error(arguments->command, JC_WARNING, &arena->error);
    }
    if (!paths.count && !(report.policy && report.policy->journal))
        return jc_usage_error(arguments->command,
                              "expected a journal, or -; the rules name none under 'journal'");
    if (!paths.count)
        paths = journals_at(arena, arguments->command, report.policy->journal);

    jc_input_read(arena, &input, paths);
    (wants_json ? print_json : print_text)(&report, &input);
    return JC_EXIT_OK;
}

const struct jc_verb jc_report_verb = {
    .name = "report",
    .synopsis = "[OPTION]... [JOURNAL]...",
    .summary = "say what the rules did, from the plugin's journal",
    .help = "Read the plugin's journals (- for standard input; by default the one that the\n"
            "rules name, with its rotated files). Say what each rule refused, warned of,\n"
            "rewrote or would have, and for whom; how often a refused user's next job passed;\n"
            "who is stuck; and which rules never fired. Needs no Slurm.\n"
            "\n"
            "Options:\n"
            "  --rules FILE     the rules in force; by default the installed ones\n"
            "  --since WHEN     leave out older lines: 7d, 12h, 2027-03-31 or\n"
            "                   2027-03-31T12:30\n"
            "  --format FORMAT  text (the default) or json\n"
            "\n"
            "Example:\n"
            "  jobcheck-admin report --since 7d\n"
            "  zcat -f $(ls -tr /var/log/slurm/jobcheck.jsonl*) | jobcheck-admin report -\n"
            "\n"
            "Exit status: 0 whatever the rules did; 1 if a file is wrong.\n",
    .options = {[OPTION_RULES] = "rules=", [OPTION_SINCE] = "since=", [OPTION_FORMAT] = "format="},
    .run = run,
};
