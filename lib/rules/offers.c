/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "lib/rules/offers.h"

#include "lib/judge/budget.h"
#include "lib/judge/partition_access.h"
#include "lib/rules/search.h"

/* Whether `partition` is another one that is worth trying. `left` is what was left of the budget
 * when this pass over the partitions began. The pass may use half of that, so that some remains for
 * the job's own partition. */
static bool may_move_to(const struct jc_search *search, const struct jc_partition *partition,
                        const struct jc_request *request, int64_t left)
{
    const struct jc_eval_ctx *eval = search->eval;
    return jc_budget_left(eval) > left / 2 && partition != search->misfit->partition &&
           partition->kind_count && !jc_search_is_done(search) && !request->reservation &&
           jc_may_suggest(eval->facts, jc_eval_limits(eval, partition, request), request);
}

/* Offers the request as it is in up to `most` other partitions. Returns whether it did. */
static bool move(struct jc_search *search, const struct jc_request *request, int most)
{
    const struct jc_cluster *cluster = search->misfit->cluster;
    int moved = 0;
    int64_t left = jc_budget_left(search->eval);
    JC_EACH (partition, cluster->partitions, cluster->partition_count) {
        struct jc_misfit there = {cluster, partition, request};
        if (moved < most && may_move_to(search, partition, request, left) &&
            !jc_search_is_blocked(search, &there))
            moved += jc_search_offer_in(search, partition, *request);
    }
    return moved > 0;
}

/* Repairs the request in the other partition where it comes nearest to fitting, if that is nearer
 * than in its own. */
static void repair_elsewhere(struct jc_search *search, const struct jc_request *request)
{
    const struct jc_misfit *misfit = search->misfit;
    struct jc_misfit best = *misfit;
    int64_t left = jc_budget_left(search->eval);
    JC_EACH (partition, misfit->cluster->partitions, misfit->cluster->partition_count) {
        struct jc_misfit there = {misfit->cluster, partition, request};
        if (may_move_to(search, partition, request, left) && jc_search_is_blocked(search, &there) &&
            jc_obstacle_nearer(&there.obstacle, &best.obstacle))
            best = there;
    }
    if (best.partition != misfit->partition)
        jc_search_repair(search, best.partition, request);
}

static void try_remedy(struct jc_search *search, const struct jc_request *remedy, bool is_first)
{
    const struct jc_partition *home = search->misfit->partition;
    if (jc_search_is_done(search))
        return;
    if (!home && remedy->partition) {
        /* The partition that a misspelt name meant comes before any other. */
        const struct jc_partition *meant =
            jc_cluster_partition(search->misfit->cluster, remedy->partition);
        if (meant)
            jc_search_repair(search, meant, remedy);
    }
    struct jc_misfit here = {search->misfit->cluster, home, remedy};
    bool blocked = jc_search_is_blocked(search, &here);
    if (blocked ? move(search, remedy, 1) : jc_search_offer_in(search, home, *remedy))
        return;
    if (home && (is_first || !search->offers.count))
        jc_search_repair(search, home, remedy);
    if (!search->offers.count)
        repair_elsewhere(search, remedy);
}

/* Offers the job's list without the partition that rules it out. */
static bool shorten_list(struct jc_search *search)
{
    struct jc_arena *arena = search->eval->arena;
    struct jc_request shorter = *search->misfit->request;
    struct jc_strings names = jc_split(arena, shorter.partition, ",");
    struct jc_strings others = {0};
    JC_EACH (name, names.items, names.count)
        if (!jc_equal(*name, search->misfit->partition->name))
            jc_strings_add(arena, &others, *name);
    shorter.partition = jc_join(arena, others, ",");
    return jc_search_offer(search, &shorter);
}

static void find_offers(struct jc_search *search, struct jc_remedies remedies)
{
    const struct jc_misfit *misfit = search->misfit;
    if (misfit->rules_out_list && shorten_list(search))
        return;
    int room = JC_MOST_OFFERS - (int)search->offers.count - (remedies.count > 0);
    bool moved = (misfit->partition || !remedies.count) && move(search, misfit->request, room);
    JC_EACH (remedy, remedies.items, remedies.count)
        if (!jc_drops_a_need(misfit->request, remedy))
            try_remedy(search, remedy, remedy == remedies.items);
    if (!moved && (misfit->partition || !search->offers.count))
        repair_elsewhere(search, misfit->request);
    search->last_resort = true;
    JC_EACH (remedy, remedies.items, remedies.count)
        if (!search->offers.count)
            try_remedy(search, remedy, true);
    if (!search->offers.count)
        repair_elsewhere(search, misfit->request);
}

/* The right name is worth telling even if it does not get the job accepted. */
static const char *spelling_hint(struct jc_arena *arena, const struct jc_misfit *misfit,
                                 struct jc_remedies remedies)
{
    enum jc_obstacle_kind kind = misfit->obstacle.kind;
    if (!remedies.count || jc_names_only_empty_partitions(arena, misfit->cluster, remedies.items) ||
        (kind != JC_UNKNOWN_PARTITION && kind != JC_UNKNOWN_NODE && kind != JC_UNKNOWN_FEATURE))
        return NULL;
    const char *option = jc_request_option(arena, remedies.items, misfit->obstacle.field);
    return option ? jc_format(arena, "Did you mean %s? The job needs other changes too.", option)
                  : NULL;
}

const char *jc_offers(struct jc_eval_ctx *eval, const struct jc_misfit *misfit,
                      struct jc_finding *finding)
{
    struct jc_search search = {.eval = eval, .misfit = misfit};
    struct jc_remedies remedies = jc_search_remedies(eval, misfit);
    jc_offer_other_qos(&search);
    find_offers(&search, remedies);
    jc_repair_with_other_qos(&search, false);
    jc_offer_other_accounts(&search);
    jc_repair_with_other_qos(&search, true);
    finding->offers = search.requests;
    finding->offer_count = search.offers.count;
    if (search.offers.count)
        return jc_format(eval->arena, "Try %s.", jc_join_words(eval->arena, search.offers, "or"));
    const char *spelling = spelling_hint(eval->arena, misfit, remedies);
    if (spelling || jc_budget_remains(eval))
        return spelling;
    enum jc_field field = misfit->obstacle.field;
    const char *option = field == JC_NO_FIELD ? NULL : jc_field_table[field].option;
    return jc_format(eval->arena, "Change %s. The search for a request that fits was cut short.",
                     option ? option : "the job's size");
}
