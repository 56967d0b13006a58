/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The steps of a search for offers. offers.c and account_offers.c decide what to try. */
#ifndef JC_RULES_SEARCH_H
#define JC_RULES_SEARCH_H

#include "lib/judge/eval_ctx.h"
#include "lib/place/remedy.h"

enum {
    JC_MOST_OFFERS = 3
};

struct jc_search {
    struct jc_eval_ctx *eval;
    const struct jc_misfit *misfit;
    struct jc_strings tried;
    struct jc_strings passed;
    struct jc_strings offers;
    struct jc_request *requests; /* one for each of those */
    int64_t errors_left; /* rules that each offer still breaks; only the best offers are kept */
    int placements;
    bool last_resort; /* nothing else was found, so remedies may give something up */
};

bool jc_search_is_done(const struct jc_search *search);

/* None if they cost more than is left of the budget. */
struct jc_remedies jc_search_remedies(const struct jc_eval_ctx *eval,
                                      const struct jc_misfit *misfit);

/* jc_place() says that any job may fit a partition with no nodes, but no job starts there. */
bool jc_names_only_empty_partitions(struct jc_arena *arena, const struct jc_cluster *cluster,
                                    const struct jc_request *request);

/* True if the candidate is on offer, now or from before. */
bool jc_search_offer(struct jc_search *search, const struct jc_request *candidate);

/* Whether `misfit`'s request cannot run in its partition. If so, this sets its obstacle. Unless
 * accounts are known, the time is left for the dry run to test, since another rule may be the one
 * that limits it. */
bool jc_search_is_blocked(struct jc_search *search, struct jc_misfit *misfit);

/* Names the partition only if the candidate does not get there without. */
bool jc_search_offer_in(struct jc_search *search, const struct jc_partition *partition,
                        struct jc_request candidate);

/* Whether the remedy drops a resource, a licence, the reservation or a list of nodes or features.
 * That makes it a different job, so it is a last resort. */
bool jc_drops_a_need(const struct jc_request *request, const struct jc_request *remedy);

/* Takes the first remedy for one obstacle after another, until the request fits. */
void jc_search_repair(struct jc_search *search, const struct jc_partition *partition,
                      const struct jc_request *request);

/* These try the QOS, and the accounts, that the user may choose. The first two change nothing else
 * but the partition. The last also repairs the request. */
void jc_offer_other_qos(struct jc_search *search);
void jc_offer_other_accounts(struct jc_search *search);
void jc_repair_with_other_qos(struct jc_search *search, bool in_other_accounts);

#endif
