/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The tallies of a replay or a report, as text and as JSON. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "cli/admin/replay/replay.h"

enum {
    USERS_SHOWN = 20
};

static const char *const effects[] = {"refused", "warned", "audited", "rewritten", "unchecked"};

static int most_first(int64_t a, int64_t b)
{
    return (a < b) - (a > b);
}

static int compare_rules(const void *first, const void *second)
{
    const struct jc_rule_tally *a = *(struct jc_rule_tally *const *)first;
    const struct jc_rule_tally *b = *(struct jc_rule_tally *const *)second;
    if (a->effect != b->effect)
        return most_first(b->effect, a->effect);
    if (a->no_longer != b->no_longer)
        return most_first(b->no_longer, a->no_longer);
    return a->jobs != b->jobs ? most_first(a->jobs, b->jobs) : strcmp(a->id, b->id);
}

static int64_t touched(const struct jc_effect_counts *counts, enum jc_effect effect)
{
    return counts->now[effect] + counts->no_longer[effect];
}

static int compare_users(const void *first, const void *second)
{
    const struct jc_user_tally *a = *(struct jc_user_tally *const *)first;
    const struct jc_user_tally *b = *(struct jc_user_tally *const *)second;
    for (enum jc_effect effect = 0; effect < JC_UNCHECKED; effect++)
        if (touched(&a->counts, effect) != touched(&b->counts, effect))
            return most_first(touched(&a->counts, effect), touched(&b->counts, effect));
    return strcmp(a->name ? a->name : "", b->name ? b->name : "");
}

static void sort(struct jc_replay *replay)
{
    if (replay->rule_count)
        qsort(replay->rules, replay->rule_count, sizeof(struct jc_rule_tally *), compare_rules);
    if (replay->user_count)
        qsort(replay->users, replay->user_count, sizeof(struct jc_user_tally *), compare_users);
}

static int64_t jobs_of(const struct jc_user_tally *user, const struct jc_rule_tally *rule)
{
    return rule->index < user->rule_count ? user->jobs_by_rule[rule->index] : 0;
}

static struct jc_strings rules_of(const struct jc_replay *replay, const struct jc_user_tally *user)
{
    struct jc_strings ids = {0};
    JC_EACH (rule, replay->rules, replay->rule_count)
        if ((*rule)->effect != JC_UNCHECKED && jobs_of(user, *rule))
            jc_strings_add_once(replay->arena, &ids, (*rule)->id);
    return ids;
}

static const char *name_of(struct jc_arena *arena, const char *user)
{
    return user ? jc_excerpt(arena, user) : "(unknown)";
}

static const char *title_of(const struct jc_replay *replay, enum jc_effect effect, bool no_longer)
{
    if (!replay->old_policy)
        return effects[effect];
    return jc_format(replay->arena, "%s %s", no_longer ? "no longer" : "newly", effects[effect]);
}

static void print_totals(const struct jc_replay *replay)
{
    struct jc_arena *arena = replay->arena;
    struct jc_strings totals = {0};
    for (enum jc_effect effect = 0; effect < JC_UNCHECKED; effect++) {
        int64_t counts[] = {replay->counts.now[effect], replay->counts.no_longer[effect]};
        for (size_t i = 0; i < JC_COUNT(counts); i++)
            if (counts[i])
                jc_strings_add(
                    arena, &totals,
                    jc_format(arena, "%" PRId64 " %s", counts[i], title_of(replay, effect, i)));
    }
    const char *nothing =
        replay->old_policy ? "no job's fate changes" : "none refused, warned, audited or rewritten";
    printf("%s of %s: %s%s.\n", jc_counted(arena, replay->jobs, "job"),
           jc_counted(arena, (int64_t)replay->user_count, "user"),
           totals.count ? jc_join(arena, totals, ", ") : nothing,
           replay->counts.now[JC_UNCHECKED] ? ", as far as history can tell" : "");
}

static void print_rules(const struct jc_replay *replay)
{
    struct jc_arena *arena = replay->arena;
    JC_EACH (item, replay->rules, replay->rule_count) {
        const struct jc_rule_tally *rule = *item;
        if (rule->effect == JC_UNCHECKED)
            continue;
        printf("\n%s: %s %s of %s\n", rule->id, title_of(replay, rule->effect, rule->no_longer),
               jc_counted(arena, rule->jobs, "job"), jc_counted(arena, rule->users, "user"));
        printf("  Job %s of %s: %s\n", jc_excerpt(arena, rule->example.job),
               name_of(arena, rule->example.user), rule->example.message);
        if (rule->example.hint)
            printf("  = %s\n", rule->example.hint);
        if (rule->retried)
            printf("  The user's next job passed in %" PRId64 " of %s.\n", rule->passed,
                   jc_counted(arena, rule->retried, "case"));
    }
}

static void print_user(const struct jc_replay *replay, const struct jc_user_tally *user,
                       struct jc_strings rules)
{
    printf("%-16s %8" PRId64, name_of(replay->arena, user->name), user->jobs);
    for (enum jc_effect effect = 0; effect < JC_UNCHECKED; effect++) {
        int64_t now = user->counts.now[effect];
        int64_t gone = user->counts.no_longer[effect];
        if (replay->old_policy && (now || gone))
            printf(" %9s", jc_format(replay->arena, "+%" PRId64 "/-%" PRId64, now, gone));
        else
            printf(" %9" PRId64, now);
    }
    printf("  %s\n", jc_join(replay->arena, rules, ", "));
}

static void print_users(const struct jc_replay *replay)
{
    int64_t affected = 0;
    JC_EACH (user, replay->users, replay->user_count) {
        struct jc_strings rules = rules_of(replay, *user);
        if (rules.count && affected == 0)
            puts("\nUser                 Jobs   Refused    Warned   Audited Rewritten  Rules");
        if (rules.count && affected++ < USERS_SHOWN)
            print_user(replay, *user, rules);
    }
    if (affected > USERS_SHOWN)
        printf("and %s, whom --format=json lists\n",
               jc_counted(replay->arena, affected - USERS_SHOWN, "more user"));
}

static void print_unchecked(const struct jc_replay *replay)
{
    if (replay->counts.now[JC_UNCHECKED])
        puts(
            "\nUnchecked, since the history or the rule file lacks something that the rule reads:");
    JC_EACH (rule, replay->rules, replay->rule_count)
        if ((*rule)->effect == JC_UNCHECKED)
            printf("  %s: %s\n", (*rule)->id, jc_counted(replay->arena, (*rule)->jobs, "job"));
}

void jc_replay_print_text(struct jc_replay *replay)
{
    sort(replay);
    print_totals(replay);
    print_rules(replay);
    print_users(replay);
    print_unchecked(replay);
}

void jc_print_dropped(struct jc_arena *arena, const struct jc_input *input)
{
    if (input->dropped)
        printf("\nThe plugin dropped %s, which it could not write.\n",
               jc_counted(arena, input->dropped, "line"));
}

static json_t *json_text(struct jc_arena *arena, const char *text)
{
    return text ? json_string(jc_printable(arena, text)) : json_null();
}

static json_t *json_counts(const int64_t *counts, enum jc_effect end)
{
    json_t *object = json_object();
    for (enum jc_effect effect = 0; effect < end; effect++)
        json_object_set_new(object, effects[effect], json_integer(counts[effect]));
    return object;
}

static json_t *json_totals(const struct jc_replay *replay, int64_t jobs,
                           const struct jc_effect_counts *counts)
{
    json_t *object = json_pack("{sI}", "jobs", (json_int_t)jobs);
    json_object_update_new(object, json_counts(counts->now, JC_EFFECT_COUNT));
    if (replay->old_policy)
        json_object_set_new(object, "no_longer", json_counts(counts->no_longer, JC_UNCHECKED));
    return object;
}

static json_t *json_rule(const struct jc_rule_tally *rule, int64_t jobs)
{
    return json_pack("{ss ss sb sI}", "id", rule->id, "effect", effects[rule->effect], "no_longer",
                     rule->no_longer, "jobs", (json_int_t)jobs);
}

static json_t *json_rules(const struct jc_replay *replay)
{
    struct jc_arena *arena = replay->arena;
    json_t *rules = json_array();
    JC_EACH (item, replay->rules, replay->rule_count) {
        const struct jc_rule_tally *rule = *item;
        json_t *object = json_rule(rule, rule->jobs);
        json_object_update_new(object,
                               json_pack("{sI s{so so ss? ss?}}", "users", (json_int_t)rule->users,
                                         "example", "job", json_text(arena, rule->example.job),
                                         "user", json_text(arena, rule->example.user), "message",
                                         rule->example.message, "hint", rule->example.hint));
        if (!replay->policy && rule->effect == JC_REFUSED)
            json_object_set_new(object, "next_job",
                                json_pack("{sI sI}", "submitted", (json_int_t)rule->retried,
                                          "passed", (json_int_t)rule->passed));
        json_array_append_new(rules, object);
    }
    return rules;
}

static json_t *json_user(const struct jc_replay *replay, const struct jc_user_tally *user)
{
    json_t *object = json_pack("{so}", "name", json_text(replay->arena, user->name));
    json_object_update_new(object, json_totals(replay, user->jobs, &user->counts));
    json_t *rules = json_array();
    JC_EACH (rule, replay->rules, replay->rule_count)
        if (jobs_of(user, *rule))
            json_array_append_new(rules, json_rule(*rule, jobs_of(user, *rule)));
    json_object_set_new(object, "rules", rules);
    return object;
}

json_t *jc_replay_json(struct jc_replay *replay)
{
    jc_json_use(replay->arena);
    sort(replay);
    json_t *users = json_array();
    JC_EACH (user, replay->users, replay->user_count)
        json_array_append_new(users, json_user(replay, *user));
    return json_pack("{si so so so}", "version", 1, "totals",
                     json_totals(replay, replay->jobs, &replay->counts), "rules",
                     json_rules(replay), "users", users);
}
