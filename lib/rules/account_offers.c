/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Offers of another QOS or account. Only those that the user may have are named. */
#include "lib/base/nearest.h"
#include "lib/judge/budget.h"
#include "lib/judge/partition_access.h"
#include "lib/judge/records.h"
#include "lib/judge/start.h"
#include "lib/rules/search.h"

/* The work of finding a choice's limits in one partition, in the units of budget.h. */
enum {
    WORK_OF_LIMITS = 8
};

/* The job as it is, under each choice that it does not have already. */
struct candidates {
    struct jc_request *items;
    size_t count;
};

static const struct jc_limits *limits_at_home(const struct jc_search *search,
                                              const struct jc_request *request)
{
    const struct jc_misfit *misfit = search->misfit;
    return jc_eval_limits(
        search->eval, misfit->partition ? misfit->partition : misfit->cluster->default_partition,
        request);
}

/* The choices that a misspelt name is nearest to come first. */
static struct jc_account_choices ordered_choices(const struct jc_search *search)
{
    const struct jc_request *job = search->misfit->request;
    struct jc_account_choices all = jc_account_choices(search->eval->arena, search->eval->facts);
    struct jc_nearest account = {.typed = job->account ? job->account : ""};
    struct jc_nearest qos = {.typed = job->qos ? job->qos : ""};
    JC_EACH (choice, all.items, all.count) {
        jc_nearest_offer(&account, choice->account);
        jc_nearest_offer(&qos, choice->qos);
    }
    struct jc_account_choices ordered = {0};
    for (int misses = 0; misses <= 3; misses++)
        JC_EACH (choice, all.items, all.count)
            if (2 * !jc_equal(choice->account, account.best) + !jc_equal(choice->qos, qos.best) ==
                misses)
                *JC_APPEND(search->eval->arena, ordered.items, ordered.count) = *choice;
    return ordered;
}

static struct candidates candidates_in(struct jc_search *search, bool other_accounts)
{
    const struct jc_request *job = search->misfit->request;
    const struct jc_limits *now = limits_at_home(search, job);
    struct jc_account_choices choices = ordered_choices(search);
    struct candidates found = {0};
    JC_EACH (choice, choices.items, choices.count) {
        struct jc_request candidate = *job;
        if (jc_same_name(choice->account, now->account_name) == other_accounts ||
            !jc_budget_spend(search->eval, WORK_OF_LIMITS))
            continue;
        candidate.account = other_accounts ? choice->account : job->account;
        if (!jc_same_name(limits_at_home(search, &candidate)->qos_name, choice->qos))
            candidate.qos = choice->qos;
        if (other_accounts || candidate.qos != job->qos)
            *JC_APPEND(search->eval->arena, found.items, found.count) = candidate;
    }
    return found;
}

/* The job's own partition for `index` 0, and then each other that is open to `request`; else NULL.
 */
static const struct jc_partition *partition_at(struct jc_search *search, size_t index,
                                               const struct jc_request *request)
{
    const struct jc_eval_ctx *eval = search->eval;
    if (!index)
        return search->misfit->partition;
    const struct jc_partition *partition = &search->misfit->cluster->partitions[index - 1];
    bool is_open = partition != search->misfit->partition && partition->kind_count &&
                   jc_budget_spend(eval, WORK_OF_LIMITS) &&
                   jc_may_suggest(eval->facts, jc_eval_limits(eval, partition, request), request);
    return is_open ? partition : NULL;
}

/* Each stage may take as many steps as a whole search without accounts. The budget bounds them all.
 */
static void begin_stage(struct jc_search *search)
{
    search->placements = 0;
    search->tried = search->passed;
    search->passed = (struct jc_strings){0};
    JC_EACH (words, search->tried.items, search->tried.count)
        jc_strings_add(search->eval->arena, &search->passed, *words);
}

/* Makes up to `most` offers. Other partitions are tried only while there is none. */
static void offer_unchanged(struct jc_search *search, struct candidates candidates, size_t most)
{
    most += search->offers.count;
    for (size_t i = 0;
         i <= search->misfit->cluster->partition_count && (!i || !search->offers.count); i++) {
        JC_EACH (candidate, candidates.items, candidates.count) {
            if (search->offers.count >= most || jc_search_is_done(search))
                return;
            struct jc_misfit there = {search->misfit->cluster, partition_at(search, i, candidate),
                                      candidate};
            if (there.partition && !jc_search_is_blocked(search, &there))
                jc_search_offer_in(search, there.partition, *candidate);
        }
    }
}

/* No QOS or account makes a node larger. */
static bool choice_may_help(const struct jc_search *search)
{
    const struct jc_obstacle *obstacle = &search->misfit->obstacle;
    return jc_knows_associations(search->eval->facts) &&
           (jc_obstacle_is_of_charging(obstacle) || jc_obstacle_bars(obstacle) ||
            obstacle->kind == JC_RESERVATION_BARRED ||
            (obstacle->kind >= JC_UNDER_MIN_NODES && obstacle->kind != JC_OVER_MAX_MEMORY));
}

void jc_offer_other_qos(struct jc_search *search)
{
    if (!choice_may_help(search))
        return;
    offer_unchanged(search, candidates_in(search, false), JC_MOST_OFFERS - 1);
    begin_stage(search);
}

/* Another account spends someone else's budget, so one such offer is enough, unless the job's own
 * account is no good at all. */
void jc_offer_other_accounts(struct jc_search *search)
{
    if (!choice_may_help(search))
        return;
    begin_stage(search);
    offer_unchanged(search, candidates_in(search, true),
                    search->misfit->obstacle.kind == JC_NO_ASSOCIATION ? JC_MOST_OFFERS - 1 : 1);
}

void jc_repair_with_other_qos(struct jc_search *search, bool in_other_accounts)
{
    if (search->offers.count || !jc_knows_associations(search->eval->facts))
        return;
    struct candidates candidates = candidates_in(search, in_other_accounts);
    if (!in_other_accounts)
        *JC_APPEND(search->eval->arena, candidates.items, candidates.count) =
            *search->misfit->request;
    begin_stage(search);
    for (int round = 0; round < 2; round++) {
        search->last_resort = round > 0;
        for (size_t i = 0; i <= search->misfit->cluster->partition_count; i++) {
            JC_EACH (candidate, candidates.items, candidates.count) {
                if (search->offers.count || !jc_budget_remains(search->eval))
                    return;
                const struct jc_partition *partition = partition_at(search, i, candidate);
                if (partition)
                    jc_search_repair(search, partition, candidate);
            }
        }
        begin_stage(search);
    }
}
