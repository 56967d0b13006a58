/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "lib/rules/search.h"

#include "lib/judge/budget.h"
#include "lib/judge/named.h"
#include "lib/judge/partition_access.h"
#include "lib/judge/records.h"
#include "lib/judge/start.h"
#include "lib/rules/offers.h"
#include "lib/syntax/hostlist.h"

/* The search runs under the controller's locks, so it is bounded. */
enum {
    MOST_REPAIRS = 7,
    MOST_DRY_RUNS = 16,
    MOST_PLACEMENTS = 128
};

/* The work of finding remedies, in the units of budget.h. */
enum {
    WORK_OF_REMEDIES = 16,
    WORK_OF_RESPELT_NODE = 12 /* for each name of a list, which is sorted and written anew */
};

/* The fields that sbatch works out from another option need not be typed. */
static jc_fields fields_to_type(const struct jc_request *from, const struct jc_request *to)
{
    jc_fields fields = jc_request_compare(from, to) & ~JC_BIT(TOTAL_CPUS);
    if (to->mincpus == to->cpus_per_task && from->mincpus <= from->cpus_per_task)
        fields &= ~JC_BIT(MINCPUS);
    /* Beside --ntasks-per-gpu, newer releases send only the CPUs of the --ntasks that was typed. */
    if (from->ntasks_per_gpu > 0 && to->ntasks_per_gpu == JC_UNSET && from->total_cpus > 1)
        fields |= JC_BIT(NTASKS);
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

bool jc_search_is_done(const struct jc_search *search)
{
    return search->offers.count == JC_MOST_OFFERS || search->tried.count == MOST_DRY_RUNS ||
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

struct jc_remedies jc_search_remedies(const struct jc_eval_ctx *eval,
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

/* Shortens the time of a request that leaves `left` rules broken, as far as that mends any. */
static void shorten_for_rules(struct jc_eval_ctx *eval, struct jc_request *request, int64_t left)
{
    struct jc_request tried = *request;
    tried.time = 1;
    int64_t fewest = left ? jc_eval_errors_left(eval, &tried) : 0;
    if (fewest >= left)
        return;
    int64_t low = 1;
    for (int64_t high = request->time; high - low > 1;) {
        tried.time = low + (high - low) / 2;
        if (jc_eval_errors_left(eval, &tried) <= fewest)
            low = tried.time;
        else
            high = tried.time;
    }
    request->time = jc_budget_remains(eval) ? low : request->time;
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
    bool is_shorter = timed.time && (timed.time < before || moved_by_rule) &&
                      timed.time < jc_or_default(typed.time, JC_UNLIMITED);
    int64_t left_when_timed = is_shorter ? jc_eval_errors_left(eval, &timed) : left;
    if (left_when_timed >= left)
        return jc_spell_changes(eval->arena, eval->asked, &typed);
    shorten_for_rules(eval, &timed, left_when_timed);
    return jc_spell_changes(eval->arena, eval->asked, &timed);
}

bool jc_names_only_empty_partitions(struct jc_arena *arena, const struct jc_cluster *cluster,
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

/* An offer that is an earlier one and more only distracts. */
static bool extends_an_offer(const struct jc_search *search, const char *words)
{
    struct jc_arena *arena = search->eval->arena;
    struct jc_strings own = jc_split(arena, words, " ");
    JC_EACH (offer, search->offers.items, search->errors_left ? 0 : search->offers.count) {
        struct jc_strings earlier = jc_split(arena, *offer, " ");
        size_t shared = 0;
        JC_EACH (word, earlier.items, earlier.count)
            shared += jc_strings_contain(own, *word);
        if (shared == earlier.count)
            return true;
    }
    return false;
}

bool jc_search_offer(struct jc_search *search, const struct jc_request *candidate)
{
    struct jc_eval_ctx *eval = search->eval;
    if (jc_search_is_done(search) ||
        jc_names_only_empty_partitions(eval->arena, search->misfit->cluster, candidate))
        return false;
    struct jc_request typed = as_typed(eval, candidate);
    const char *words = jc_spell_changes(eval->arena, eval->asked, &typed);
    if (!words)
        return false;
    if (jc_strings_contain(search->tried, words))
        return jc_strings_contain(search->passed, words);
    if (extends_an_offer(search, words))
        return true;
    jc_strings_add(eval->arena, &search->tried, words);
    int64_t left = jc_eval_errors_left(eval, &typed);
    if (left == JC_UNLIMITED || (search->offers.count && left > search->errors_left))
        return false;
    if (left < search->errors_left)
        search->offers = (struct jc_strings){0};
    search->errors_left = left;
    jc_strings_add(eval->arena, &search->passed, words);
    if (!search->requests)
        search->requests = JC_NEW_ARRAY(eval->arena, struct jc_request, JC_MOST_OFFERS);
    search->requests[search->offers.count] = typed;
    jc_strings_add(eval->arena, &search->offers, spell_offer(eval, typed, left));
    return true;
}

bool jc_search_is_blocked(struct jc_search *search, struct jc_misfit *misfit)
{
    const struct jc_eval_ctx *eval = search->eval;
    search->placements++;
    if (search->misfit->obstacle.kind == JC_OVER_MAX_ARRAY_SIZE &&
        misfit->request->array == search->misfit->request->array) {
        misfit->obstacle = search->misfit->obstacle;
        return true;
    }
    const struct jc_facts *facts = eval->facts;
    if (misfit->partition && (jc_knows_qos(facts) || jc_knows_associations(facts)))
        return !jc_starts_in(eval, misfit->partition, misfit->request, JC_WHEN_IDLE,
                             &misfit->obstacle);
    const struct jc_limits *limits = jc_eval_limits(eval, misfit->partition, misfit->request);
    if (!jc_licenses_exist(eval->arena, facts, misfit->request, &misfit->obstacle) ||
        !jc_may_use_reservation(eval->arena, facts, limits, misfit->request, &misfit->obstacle) ||
        (misfit->partition && !jc_may_use(facts, limits, misfit->request, &misfit->obstacle)))
        return true;
    struct jc_placement placement = place(eval, misfit->partition, misfit->request);
    misfit->obstacle = placement.obstacle;
    return placement.fit == JC_NEVER_FITS;
}

static bool breaks_fewer_rules(const struct jc_search *search, const struct jc_request *candidate)
{
    struct jc_request typed = as_typed(search->eval, candidate);
    return search->errors_left && jc_eval_errors_left(search->eval, &typed) < search->errors_left;
}

bool jc_search_offer_in(struct jc_search *search, const struct jc_partition *partition,
                        struct jc_request candidate)
{
    /* One partition of a list can make Slurm refuse the job in all of them. */
    bool is_list = jc_names_several_partitions(&candidate);
    bool keeps_place = !candidate.reservation == !search->misfit->request->reservation;
    bool may_stay = partition == search->misfit->partition &&
                    !(is_list && partition && partition->strict_in_lists);
    if (may_stay && keeps_place && !(is_list && jc_knows_qos(search->eval->facts)))
        return jc_search_offer(search, &candidate);
    if (may_stay && candidate.partition && jc_search_offer(search, &candidate))
        return true;
    /* A rewrite may find the partition, but spell_offer() adds a time only for one that is named.
     */
    bool is_too_long =
        candidate.time > partition->max_time && partition != search->misfit->partition;
    bool is_offered = !candidate.partition && !is_too_long && jc_search_offer(search, &candidate);
    candidate.partition = partition->name;
    return (is_offered && !breaks_fewer_rules(search, &candidate)) ||
           jc_search_offer(search, &candidate) || is_offered;
}

bool jc_drops_a_need(const struct jc_request *request, const struct jc_request *remedy)
{
    jc_fields lost = jc_request_given(request) & ~jc_request_given(remedy);
    return lost & (JC_GRES_FIELDS | JC_BIT(CONSTRAINT) | JC_BIT(NODELIST) | JC_BIT(LICENSES) |
                   JC_BIT(RESERVATION));
}

static const struct jc_request *first_remedy(struct jc_search *search,
                                             const struct jc_misfit *misfit)
{
    struct jc_remedies remedies = jc_search_remedies(search->eval, misfit);
    JC_EACH (remedy, remedies.items, remedies.count)
        if (search->last_resort || !jc_drops_a_need(misfit->request, remedy))
            return remedy;
    return NULL;
}

void jc_search_repair(struct jc_search *search, const struct jc_partition *partition,
                      const struct jc_request *request)
{
    struct jc_misfit misfit = {search->misfit->cluster, partition, request};
    for (int i = 0; i <= MOST_REPAIRS && !jc_search_is_done(search); i++) {
        if (!jc_search_is_blocked(search, &misfit) &&
            (jc_search_offer_in(search, partition, *misfit.request) ||
             jc_admits(search->eval->facts, jc_eval_limits(search->eval, partition, misfit.request),
                       misfit.request, &misfit.obstacle)))
            return;
        misfit.request = first_remedy(search, &misfit);
        if (!misfit.request)
            return;
    }
}
