/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Judges past jobs, and counts the outcomes by rule and by user. */
#include <inttypes.h>

#include "cli/admin/replay/replay.h"
#include "lib/base/date.h"
#include "lib/history/replay_filter.h"
#include "lib/judge/records.h"
#include "lib/judge/submission.h"

struct outcome {
    const char *id;
    enum jc_effect effect;
};

/* What one rule file does to one job. */
struct judgement {
    const struct jc_policy *policy;
    const struct jc_verdict *verdict;
    struct outcome *outcomes;
    size_t count;
    bool has[JC_EFFECT_COUNT];
};

struct replayed {
    struct jc_replay *replay;
    struct jc_arena *scratch;
    struct jc_past_job *job;
    const struct jc_recorded *recorded; /* or NULL */
    struct jc_user_tally *user;
};

static const enum jc_effect effect_of_level[] = {[JC_ERROR] = JC_REFUSED,
                                                 [JC_WARNING] = JC_WARNED,
                                                 [JC_NOTE] = JC_REWRITTEN,
                                                 [JC_AUDIT] = JC_AUDITED};

struct jc_replay *jc_replay_start(struct jc_arena *arena, const struct jc_policy *policy,
                                  const struct jc_policy *old_policy)
{
    struct jc_replay *replay = JC_NEW(arena, struct jc_replay);
    *replay = (struct jc_replay){
        .arena = arena,
        .policy = policy,
        .old_policy = old_policy,
        .filter = policy ? jc_replay_filter_make(arena, policy) : NULL,
        .old_filter = old_policy ? jc_replay_filter_make(arena, old_policy) : NULL,
    };
    return replay;
}

static bool includes(const struct judgement *judgement, const char *id, enum jc_effect effect)
{
    JC_EACH (outcome, judgement->outcomes, judgement->count)
        if (outcome->effect == effect && jc_equal(outcome->id, id))
            return true;
    return false;
}

static void note(struct jc_arena *arena, struct judgement *judgement, const char *id,
                 enum jc_effect effect)
{
    if (!includes(judgement, id, effect))
        *JC_APPEND(arena, judgement->outcomes, judgement->count) = (struct outcome){id, effect};
    judgement->has[effect] = true;
}

/* Reading them takes a pass over the cluster file, so it is done once for each user. */
static void add_associations(const struct replayed *replayed, struct jc_facts *facts)
{
    struct jc_replay *replay = replayed->replay;
    if (!facts->cluster || !facts->cluster->records.associations)
        return;
    struct jc_user **known =
        &replayed->user->with_associations[facts->cluster != replay->policy->cluster];
    if (!*known) {
        *known = JC_NEW(replay->arena, struct jc_user);
        (*known)->name = replayed->user->name;
        jc_user_find_associations(replay->arena, *known, facts->cluster);
    }
    const char *recorded_default = replayed->recorded ? facts->user.default_account : NULL;
    if ((*known)->knows_associations)
        jc_user_set_associations(&facts->user, (*known)->associations);
    if (recorded_default)
        facts->user.default_account = recorded_default;
}

/* Today's reservations say nothing of those that past jobs had. So the cluster file's are used only
 * for a job whose reservation is known to have existed and is still there. */
static void choose_reservations(const struct replayed *replayed, struct jc_facts *facts)
{
    const struct jc_recorded *recorded = replayed->recorded;
    bool was_absent = recorded && recorded->no_such_reservation;
    const struct jc_update *update = recorded ? recorded->entry.update : NULL;
    const char *name = update && (update->named & JC_BIT(RESERVATION))
                           ? update->values.reservation
                           : replayed->job->request.reservation;
    if (!facts->cluster || (recorded && !was_absent && jc_find_reservation(facts, name)))
        return;
    struct jc_cluster *cluster = JC_NEW(replayed->scratch, struct jc_cluster);
    *cluster = *facts->cluster;
    cluster->records.has_reservations = was_absent;
    cluster->records.reservation_count = 0;
    facts->cluster = cluster;
}

static const struct jc_verdict *judge_job(const struct replayed *replayed,
                                          const struct jc_judge *judge)
{
    const struct jc_update *update = replayed->recorded ? replayed->recorded->entry.update : NULL;
    const struct jc_request *request = &replayed->job->request;
    const struct jc_verdict *verdict =
        update ? jc_judge_update(replayed->scratch, judge, request, update)
               : jc_judge_submission(replayed->scratch, judge, request, 1);
    if (!verdict)
        jc_fail_again(replayed->scratch);
    return verdict;
}

/* A journal has the partition, account and QOS of a user's other jobs only where the rules that
 * wrote it needed them. Without those, all the jobs count in every scope, which may be too many. */
static bool may_overcount(const struct jc_judge *judge, const struct jc_verdict *verdict)
{
    if (!(judge->policy->needs & JC_NEEDS_JOB_GROUPS) || judge->facts.active_jobs <= 0 ||
        judge->facts.job_group_count)
        return false;
    JC_EACH (finding, verdict->findings, verdict->finding_count)
        if (finding->cause == JC_CAUSE_JOB_COUNT)
            return true;
    return false;
}

static const struct jc_verdict *verdict_on(const struct replayed *replayed,
                                           const struct jc_policy *policy, bool wordless)
{
    if (!policy)
        // NOLINTNEXTLINE(clang-analyzer-core.NullDereference): only a journal is read without rules
        return replayed->recorded->entry.verdict;
    struct jc_judge judge = {policy, replayed->job->facts, .wordless = wordless};
    judge.facts.cluster = policy->cluster;
    add_associations(replayed, &judge.facts);
    choose_reservations(replayed, &judge.facts);
    const struct jc_verdict *verdict = judge_job(replayed, &judge);
    if (!may_overcount(&judge, verdict))
        return verdict;
    judge.facts.active_jobs = JC_UNSET;
    return judge_job(replayed, &judge);
}

static struct judgement judge(const struct replayed *replayed, struct jc_replay_filter *filter)
{
    struct jc_arena *arena = replayed->scratch;
    struct jc_past_job *job = replayed->job;
    struct judgement judgement = {.policy =
                                      filter ? jc_replay_filter_policy(filter, job->known) : NULL};
    const struct jc_verdict *verdict = verdict_on(replayed, judgement.policy, true);
    JC_EACH (finding, verdict->findings, verdict->finding_count)
        note(arena, &judgement, finding->id, effect_of_level[finding->level]);
    JC_EACH (edit, verdict->edits, verdict->edit_count)
        note(arena, &judgement, edit->id, JC_REWRITTEN);
    JC_EACH (id, verdict->unchecked.items, verdict->unchecked.count)
        note(arena, &judgement, *id, JC_UNCHECKED);
    judgement.verdict = verdict;
    return judgement;
}

/* A quiet rewrite has no message, so its edits stand for one. */
static const char *describe_edits(struct jc_arena *arena, const struct jc_verdict *verdict,
                                  const char *id)
{
    struct jc_strings edits = {0};
    JC_EACH (edit, verdict->edits, verdict->edit_count) {
        if (!jc_equal(edit->id, id))
            continue;
        const char *to = jc_field_spell(arena, edit->field, edit->to);
        jc_strings_add(arena, &edits,
                       jc_format(arena, "%s=%s", jc_field_table[edit->field].name, to ? to : ""));
    }
    return jc_printable(arena, jc_format(arena, "Sets %s.", jc_join_words(arena, edits, "and")));
}

static void keep_example(const struct replayed *replayed, const struct jc_policy *policy,
                         struct jc_rule_tally *tally)
{
    struct jc_arena *arena = replayed->replay->arena;
    struct jc_past_job *job = replayed->job;
    tally->example.job = job->id
                             ? jc_copy(arena, job->id)
                             : jc_format(arena, "at %s", jc_spell_moment(arena, job->facts.now));
    tally->example.user = replayed->user->name;
    if (tally->effect == JC_UNCHECKED)
        return;
    const struct jc_verdict *verdict = verdict_on(replayed, policy, false);
    JC_EACH (finding, verdict->findings, verdict->finding_count) {
        if (jc_equal(finding->id, tally->id) && effect_of_level[finding->level] == tally->effect) {
            tally->example.message = jc_copy(arena, finding->message);
            tally->example.hint = jc_copy(arena, finding->hint);
            return;
        }
    }
    tally->example.message = jc_copy(arena, describe_edits(replayed->scratch, verdict, tally->id));
}

static struct jc_rule_tally *rule_tally(struct jc_replay *replay, struct outcome outcome,
                                        bool no_longer)
{
    struct jc_rule_tally *first = (void *)jc_map_get(&replay->rule_by_id, outcome.id);
    for (struct jc_rule_tally *tally = first; tally; tally = tally->sibling)
        if (tally->effect == outcome.effect && tally->no_longer == no_longer)
            return tally;
    struct jc_rule_tally *tally = JC_NEW(replay->arena, struct jc_rule_tally);
    *tally = (struct jc_rule_tally){jc_copy(replay->arena, outcome.id), outcome.effect, no_longer,
                                    replay->rule_count, .sibling = first};
    jc_map_put(replay->arena, &replay->rule_by_id, tally->id, tally);
    return *JC_APPEND(replay->arena, replay->rules, replay->rule_count) = tally;
}

struct jc_rule_tally *jc_replay_refusals(const struct jc_replay *replay, const char *id)
{
    struct jc_rule_tally *tally = (void *)jc_map_get(&replay->rule_by_id, id);
    while (tally && tally->effect != JC_REFUSED)
        tally = tally->sibling;
    return tally;
}

static struct jc_user_tally *user_tally(struct jc_replay *replay, const char *name)
{
    struct jc_user_tally *user = (void *)jc_map_get(&replay->user_by_name, name ? name : "");
    if (user)
        return user;
    user = JC_NEW(replay->arena, struct jc_user_tally);
    user->name = jc_copy(replay->arena, name);
    user->index = replay->user_count;
    jc_map_put(replay->arena, &replay->user_by_name, name ? user->name : "", user);
    return *JC_APPEND(replay->arena, replay->users, replay->user_count) = user;
}

static void count_rule(const struct replayed *replayed, const struct judgement *judgement,
                       struct outcome outcome, bool no_longer)
{
    struct jc_rule_tally *tally = rule_tally(replayed->replay, outcome, no_longer);
    struct jc_user_tally *user = replayed->user;
    while (user->rule_count <= tally->index)
        *JC_APPEND(replayed->replay->arena, user->jobs_by_rule, user->rule_count) = 0;
    tally->users += user->jobs_by_rule[tally->index]++ == 0;
    if (tally->jobs++ == 0)
        keep_example(replayed, judgement->policy, tally);
}

static bool edits_differ(const struct replayed *replayed, const struct judgement *now,
                         const struct judgement *before, const char *id)
{
    return !jc_equal(describe_edits(replayed->scratch, now->verdict, id),
                     describe_edits(replayed->scratch, before->verdict, id));
}

static void count_new(const struct replayed *replayed, const struct judgement *now,
                      const struct judgement *before)
{
    bool otherwise = now->has[JC_REWRITTEN] && before->has[JC_REWRITTEN] &&
                     jc_request_compare(&now->verdict->request, &before->verdict->request);
    JC_EACH (outcome, now->outcomes, now->count) {
        /* Where a rule is unchecked, so is whether it changed. */
        if (outcome->effect == JC_UNCHECKED || !includes(before, outcome->id, outcome->effect) ||
            (otherwise && outcome->effect == JC_REWRITTEN &&
             edits_differ(replayed, now, before, outcome->id)))
            count_rule(replayed, now, *outcome, false);
    }
    for (enum jc_effect effect = 0; effect < JC_EFFECT_COUNT; effect++) {
        bool is_new = now->has[effect] && (!before->has[effect] || effect == JC_UNCHECKED ||
                                           (otherwise && effect == JC_REWRITTEN));
        replayed->replay->counts.now[effect] += is_new;
        replayed->user->counts.now[effect] += is_new;
    }
}

static void count_gone(const struct replayed *replayed, const struct judgement *now,
                       const struct judgement *before)
{
    bool may_remain[JC_EFFECT_COUNT] = {0};
    JC_EACH (outcome, before->outcomes, before->count) {
        if (outcome->effect == JC_UNCHECKED || includes(now, outcome->id, JC_UNCHECKED))
            may_remain[outcome->effect] = true;
        else if (!includes(now, outcome->id, outcome->effect))
            count_rule(replayed, before, *outcome, true);
    }
    for (enum jc_effect effect = 0; effect < JC_EFFECT_COUNT; effect++) {
        bool is_gone = before->has[effect] && !now->has[effect] && !may_remain[effect];
        replayed->replay->counts.no_longer[effect] += is_gone;
        replayed->user->counts.no_longer[effect] += is_gone;
    }
}

struct jc_user_tally *jc_replay_judge(struct jc_replay *replay, struct jc_arena *scratch,
                                      struct jc_past_job *job, const struct jc_recorded *recorded)
{
    const char *name = job->facts.user.name;
    if (!name && recorded)
        name = jc_format(scratch, "uid=%" PRId64, job->facts.user.uid);
    struct replayed replayed = {replay, scratch, job, recorded, user_tally(replay, name)};
    replay->jobs++;
    replayed.user->jobs++;
    struct judgement now = judge(&replayed, replay->filter);
    struct judgement before =
        replay->old_filter ? judge(&replayed, replay->old_filter) : (struct judgement){0};
    count_new(&replayed, &now, &before);
    if (before.count)
        count_gone(&replayed, &now, &before);
    replay->differing += recorded && now.verdict->accepted != recorded->entry.verdict->accepted;
    return replayed.user;
}
