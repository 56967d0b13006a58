/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "lib/rules/offers.h"

#include "lib/judge/budget.h"
#include "lib/judge/partition_access.h"
#include "lib/place/remedy.h"
#include "lib/syntax/hostlist.h"

/* The search runs under the controller's locks, so it is bounded. */
enum {
    MOST_OFFERS = 3,
    MOST_REPAIRS = 5,
    MOST_DRY_RUNS = 16,
    MOST_PLACEMENTS = 128
};

/* The work of finding remedies, in the units of budget.h. */
enum {
    WORK_OF_REMEDIES = 16,
    WORK_OF_RESPELT_NODE = 12 /* for each name of a list, which is sorted and written anew */
};

struct search {
    struct jc_eval_ctx *eval;
    const struct jc_misfit *misfit;
    struct jc_strings tried;
    struct jc_strings passed;
    struct jc_strings offers;
    int64_t errors_left; /* rules that each offer still breaks; only the best offers are kept */
    int placements;
    bool last_resort; /* nothing else was found, so remedies may give something up */
};

/* The fields that sbatch works out from another option need not be typed. */
static jc_fields fields_to_type(const struct jc_request *from, const struct jc_request *to)
{
    jc_fields fields = jc_request_compare(from, to) & ~JC_BIT(TOTAL_CPUS);
    if (to->mincpus == to->cpus_per_task)
        fields &= ~JC_BIT(MINCPUS);
    /* sbatch lowers a range of nodes to --gpus in _test_gres_cnt(). If the offer drops --gpus, it
     * must name the nodes, or the range that was typed would come back. */
    bool uncapped = from->gres_per_job && !to->gres_per_job && to->max_nodes > 0;
    if (uncapped || (fields & JC_NODE_FIELDS))
        fields = (fields & ~JC_NODE_FIELDS) | JC_BIT(MAX_NODES);
    return fields;
}

const char *jc_spell_changes(struct jc_arena *arena, const struct jc_request *from,
                             const struct jc_request *to)
{
    jc_fields fields = fields_to_type(from, to);
    struct jc_strings set = {0};
    struct jc_strings dropped = {0};
    for (enum jc_field field = 0; field < JC_FIELD_COUNT; field++) {
        if (!(fields & JC_FIELD_BIT(field)) || !jc_field_table[field].option)
            continue;
        const char *option = jc_request_option(arena, to, field);
        if (option)
            jc_strings_add(arena, &set, jc_printable(arena, option));
        else
            jc_strings_add(arena, &dropped, jc_field_table[field].option);
    }
    if (!dropped.count)
        return set.count ? jc_join(arena, set, " ") : NULL;
    /* These are joined with "and", because commas separate one offer from the next. */
    const char *rest = jc_join(arena, dropped, " and ");
    return set.count ? jc_format(arena, "%s without %s", jc_join(arena, set, " "), rest)
                     : jc_format(arena, "leaving out %s", rest);
}

static bool is_done(const struct search *search)
{
    return search->offers.count == MOST_OFFERS || search->tried.count == MOST_DRY_RUNS ||
           search->placements >= MOST_PLACEMENTS || !jc_budget_remains(search->eval);
}

static struct jc_placement place(const struct jc_eval_ctx *eval,
                                 const struct jc_partition *partition,
                                 const struct jc_request *request)
{
    struct jc_placement placement = jc_eval_place(eval, partition, request);
    jc_budget_count(eval, &placement);
    return placement;
}

/* None if they cost more than is left of the budget. */
static struct jc_remedies remedies_for(const struct jc_eval_ctx *eval,
                                       const struct jc_misfit *misfit)
{
    size_t kinds = misfit->cluster->kind_count - misfit->cluster->variant_count;
    int64_t work = WORK_OF_REMEDIES + 4 * (int64_t)kinds;
    if (misfit->obstacle.kind == JC_UNKNOWN_NODE)
        work += WORK_OF_RESPELT_NODE *
                jc_hostlist_count(jc_request_get(misfit->request, misfit->obstacle.field).text);
    return jc_budget_spend(eval, work) ? jc_remedies(eval->arena, misfit) : (struct jc_remedies){0};
}

/* `candidate` is eval->job with some changes, and so includes any rewrites. Returns what the user
 * typed, with only those changes. */
static struct jc_request as_typed(const struct jc_eval_ctx *eval,
                                  const struct jc_request *candidate)
{
    struct jc_request typed = *eval->asked;
    jc_fields changed = jc_request_compare(eval->job, candidate);
    for (enum jc_field field = 0; field < JC_FIELD_COUNT; field++)
        if (changed & JC_FIELD_BIT(field))
            jc_request_set(&typed, field, jc_request_get(candidate, field));
    return typed;
}

/* The longest time in those of the request's partitions that would take it. 0 if it names none. */
static int64_t longest_time(const struct jc_eval_ctx *eval, const struct jc_request *request)
{
    struct jc_strings names = jc_split(eval->arena, request->partition, ",");
    struct jc_request one_minute = *request;
    struct jc_obstacle obstacle;
    one_minute.time = 1;
    int64_t longest = 0;
    JC_EACH (name, names.items, names.count) {
        const struct jc_partition *partition = jc_cluster_landing(eval->facts->cluster, *name);
        const struct jc_limits *limits = jc_eval_limits(eval, partition, request);
        if (partition && limits->max_time > longest && jc_budget_remains(eval) &&
            jc_admits(eval->facts, limits, &one_minute, &obstacle) &&
            place(eval, partition, request).fit != JC_NEVER_FITS)
            longest = limits->max_time;
    }
    return longest;
}

/* Spells the offer `typed`, which leaves `left` rules broken. A rule that has refused the time
 * suggests one for the job's old partitions, which may be too long where `typed` would run. So a
 * shorter time is added to the offer if it breaks fewer rules. */
static const char *spell_offer(struct jc_eval_ctx *eval, struct jc_request typed, int64_t left)
{
    int64_t before = 0;
    JC_EACH (old, eval->destinations, eval->destination_count)
        before = jc_max(before, old->limits->max_time);
    struct jc_request timed = typed;
    timed.time = left ? longest_time(eval, &typed) : 0;
    bool moved_by_rule = !jc_equal(eval->job->partition, eval->asked->partition);
    bool helps = timed.time && (timed.time < before || moved_by_rule) &&
                 timed.time < jc_or_default(typed.time, JC_UNLIMITED) &&
                 jc_eval_errors_left(eval, &timed) < left;
    return jc_spell_changes(eval->arena, eval->asked, helps ? &timed : &typed);
}

/* jc_place() says that any job may fit a partition with no nodes, but no job starts there. */
static bool names_only_empty_partitions(struct jc_arena *arena, const struct jc_cluster *cluster,
                                        const struct jc_request *request)
{
    struct jc_strings names = jc_split(arena, request->partition, ",");
    JC_EACH (name, names.items, names.count) {
        const struct jc_partition *partition = jc_cluster_landing(cluster, *name);
        if (!partition || partition->kind_count)
            return false;
    }
    return names.count > 0;
}

/* True if the candidate is on offer, now or from before. */
static bool offer(struct search *search, const struct jc_request *candidate)
{
    struct jc_eval_ctx *eval = search->eval;
    if (is_done(search) ||
        names_only_empty_partitions(eval->arena, search->misfit->cluster, candidate))
        return false;
    struct jc_request typed = as_typed(eval, candidate);
    const char *words = jc_spell_changes(eval->arena, eval->asked, &typed);
    if (!words)
        return false;
    if (jc_strings_contain(search->tried, words))
        return jc_strings_contain(search->passed, words);
    jc_strings_add(eval->arena, &search->tried, words);
    int64_t left = jc_eval_errors_left(eval, &typed);
    if (left == JC_UNLIMITED || (search->offers.count && left > search->errors_left))
        return false;
    if (left < search->errors_left)
        search->offers = (struct jc_strings){0};
    search->errors_left = left;
    jc_strings_add(eval->arena, &search->passed, words);
    jc_strings_add(eval->arena, &search->offers, spell_offer(eval, typed, left));
    return true;
}

/* Whether `misfit`'s request cannot run in its partition. If so, this sets its obstacle. The time
 * is left for the dry run to test, since another rule may be the one that limits it. */
static bool is_blocked(struct search *search, struct jc_misfit *misfit)
{
    const struct jc_eval_ctx *eval = search->eval;
    search->placements++;
    if (search->misfit->obstacle.kind == JC_OVER_MAX_ARRAY_SIZE &&
        misfit->request->array == search->misfit->request->array) {
        misfit->obstacle = search->misfit->obstacle;
        return true;
    }
    if (misfit->partition &&
        !jc_may_use(eval->facts, misfit->partition, misfit->request, &misfit->obstacle))
        return true;
    struct jc_placement placement = place(eval, misfit->partition, misfit->request);
    misfit->obstacle = placement.obstacle;
    return placement.fit == JC_NEVER_FITS;
}

/* Names the partition only if the candidate does not get there without. */
static bool offer_in(struct search *search, const struct jc_partition *partition,
                     struct jc_request candidate)
{
    if (partition == search->misfit->partition)
        return offer(search, &candidate);
    if (!candidate.partition && offer(search, &candidate))
        return true;
    candidate.partition = partition->name;
    return offer(search, &candidate);
}

/* Whether the remedy drops a resource, the constraint or the node list. That makes it a different
 * job, so it is a last resort. */
static bool drops_a_need(const struct jc_request *request, const struct jc_request *remedy)
{
    jc_fields lost = jc_request_given(request) & ~jc_request_given(remedy);
    return lost & (JC_GRES_FIELDS | JC_BIT(CONSTRAINT) | JC_BIT(NODELIST));
}

static const struct jc_request *first_remedy(struct search *search, const struct jc_misfit *misfit)
{
    struct jc_remedies remedies = remedies_for(search->eval, misfit);
    JC_EACH (remedy, remedies.items, remedies.count)
        if (search->last_resort || !drops_a_need(misfit->request, remedy))
            return remedy;
    return NULL;
}

/* Takes the first remedy for one obstacle after another, until the request fits. */
static void repair(struct search *search, const struct jc_partition *partition,
                   const struct jc_request *request)
{
    struct jc_misfit misfit = {search->misfit->cluster, partition, request, {0}};
    for (int i = 0; i <= MOST_REPAIRS && !is_done(search); i++) {
        if (!is_blocked(search, &misfit) &&
            (offer_in(search, partition, *misfit.request) ||
             jc_admits(search->eval->facts, jc_eval_limits(search->eval, partition, misfit.request),
                       misfit.request, &misfit.obstacle)))
            return;
        misfit.request = first_remedy(search, &misfit);
        if (!misfit.request)
            return;
    }
}

/* Whether `partition` is another one that is worth trying. `left` is what was left of the budget
 * when this pass over the partitions began. The pass may use half of that, so that some remains for
 * the job's own partition. */
static bool may_move_to(const struct search *search, const struct jc_partition *partition,
                        int64_t left)
{
    const struct jc_eval_ctx *eval = search->eval;
    return jc_budget_left(eval) > left / 2 && partition != search->misfit->partition &&
           partition->kind_count && !is_done(search) && !eval->job->reservation &&
           jc_may_suggest(eval->facts, partition, eval->job);
}

/* Offers the request as it is in up to `most` other partitions. Returns whether it did. */
static bool move(struct search *search, const struct jc_request *request, int most)
{
    const struct jc_cluster *cluster = search->misfit->cluster;
    int moved = 0;
    int64_t left = jc_budget_left(search->eval);
    JC_EACH (partition, cluster->partitions, cluster->partition_count) {
        struct jc_misfit there = {cluster, partition, request, {0}};
        if (moved < most && may_move_to(search, partition, left) && !is_blocked(search, &there))
            moved += offer_in(search, partition, *request);
    }
    return moved > 0;
}

/* Repairs the request in the other partition where it comes nearest to fitting, if that is nearer
 * than in its own. */
static void repair_elsewhere(struct search *search, const struct jc_request *request)
{
    const struct jc_misfit *misfit = search->misfit;
    struct jc_misfit best = *misfit;
    int64_t left = jc_budget_left(search->eval);
    JC_EACH (partition, misfit->cluster->partitions, misfit->cluster->partition_count) {
        struct jc_misfit there = {misfit->cluster, partition, request, {0}};
        if (may_move_to(search, partition, left) && is_blocked(search, &there) &&
            jc_obstacle_nearer(&there.obstacle, &best.obstacle))
            best = there;
    }
    if (best.partition != misfit->partition)
        repair(search, best.partition, request);
}

static void try_remedy(struct search *search, const struct jc_request *remedy, bool is_first)
{
    const struct jc_partition *home = search->misfit->partition;
    if (is_done(search))
        return;
    if (!home && remedy->partition) {
        /* The partition that a misspelt name meant comes before any other. */
        const struct jc_partition *meant =
            jc_cluster_partition(search->misfit->cluster, remedy->partition);
        if (meant)
            repair(search, meant, remedy);
    }
    struct jc_misfit here = {search->misfit->cluster, home, remedy, {0}};
    bool blocked = is_blocked(search, &here);
    if (blocked ? move(search, remedy, 1) : offer(search, remedy))
        return;
    if (home && (is_first || !search->offers.count))
        repair(search, home, remedy);
    if (!search->offers.count)
        repair_elsewhere(search, remedy);
}

static void find_offers(struct search *search, struct jc_remedies remedies)
{
    const struct jc_misfit *misfit = search->misfit;
    bool moved = (misfit->partition || !remedies.count) &&
                 move(search, misfit->request, remedies.count ? MOST_OFFERS - 1 : MOST_OFFERS);
    JC_EACH (remedy, remedies.items, remedies.count)
        if (!drops_a_need(misfit->request, remedy))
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
    if (!remedies.count || names_only_empty_partitions(arena, misfit->cluster, remedies.items) ||
        (kind != JC_UNKNOWN_PARTITION && kind != JC_UNKNOWN_NODE && kind != JC_UNKNOWN_FEATURE))
        return NULL;
    const char *option = jc_request_option(arena, remedies.items, misfit->obstacle.field);
    return option ? jc_format(arena, "Did you mean %s? The job needs other changes too.", option)
                  : NULL;
}

const char *jc_offers(struct jc_eval_ctx *eval, const struct jc_misfit *misfit)
{
    struct search search = {.eval = eval, .misfit = misfit};
    struct jc_remedies remedies = remedies_for(eval, misfit);
    find_offers(&search, remedies);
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
