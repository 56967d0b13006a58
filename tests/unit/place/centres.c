/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Replays what scripts/fit-experiment recorded at the centres of tests/clusters. */
#include <glob.h>

#include "lib/cluster/associations.h"
#include "lib/judge/records.h"
#include "lib/judge/start.h"
#include "lib/judge/submission.h"
#include "tests/unit/place/jobs.h"

#define RULES "checks: [use: fits-cluster, use: fits-account]\n"

static const char *const releases[] = {"22.05", "24.11", "26.05"};

struct tally {
    size_t requests, others, caught, refusals, helped, rewritten;
};

static struct jc_facts facts_for(const struct jc_policy *site, const char *user)
{
    struct jc_facts facts = facts_of(site);
    facts.user.name = user;
    jc_user_set_associations(&facts.user, jc_associations_read(arena, site->cluster, user));
    return facts;
}

/* NULL if sbatch itself refuses the options. */
static const struct jc_verdict *verdict_for(const struct jc_policy *site, struct jc_facts facts,
                                            const char *options)
{
    const struct jc_request *job = job_at(site, options);
    return job ? jc_judge_submission(arena, &(struct jc_judge){site, facts}, job, 1) : NULL;
}

static void try_offers(const struct jc_policy *site, struct jc_facts facts, const char *options,
                       const char *hint)
{
    struct jc_strings offers = offers_in(hint);
    JC_EACH (offer, offers.items, offers.count) {
        /* sbatch does not send a --mincpus that is below --cpus-per-task, so no offer can name it.
         */
        if (strstr(options, "--mincpus") && strstr(*offer, "--cpus-per-task") &&
            !strstr(*offer, "--mincpus"))
            continue;
        const struct jc_verdict *verdict = verdict_for(site, facts, after_taking(options, *offer));
        ck_assert_msg(verdict && verdict->accepted, "%s: %s", options, *offer);
    }
}

static void replay(const char *path, struct tally *tally)
{
    const char *name = jc_copy_bytes(arena, path, strlen(path) - strlen(".tsv"));
    const struct jc_policy *site =
        site_of(jc_format(arena, "version: 1\n" RULES "cluster: %s.yaml\n", name));
    const struct jc_policy *rewriting = site_of(jc_format(
        arena,
        "version: 1\n" RULES
        "cluster: %s.yaml\nnetwork: 1Gbit\nrewrites: [use: pick-partition, use: fewest-nodes]\n",
        name));
    struct recording recording = recording_in(strstr(path, "tests/data/"));
    JC_EACH (job, recording.rows, recording.count) {
        struct jc_facts facts = facts_for(site, job->user);
        const struct jc_verdict *verdict = verdict_for(site, facts, job->options);
        bool accepted = verdict && verdict->accepted;
        ck_assert_msg(accepted || !job->ran, "%s: %s %s", path, job->user, job->options);
        tally->requests++;
        tally->others += !job->ran;
        tally->caught += !accepted;
        const char *hint =
            verdict && !accepted ? verdict->findings[verdict->finding_count - 1].hint : NULL;
        tally->refusals += verdict && !accepted;
        if (hint && jc_starts_with(hint, "Try ")) {
            tally->helped++;
            try_offers(site, facts, job->options, hint);
        }
        if (job->ran) {
            verdict = verdict_for(rewriting, facts_for(rewriting, job->user), job->options);
            ck_assert_msg(verdict->accepted, "rewritten: %s: %s %s", path, job->user, job->options);
            tally->rewritten += verdict->edit_count > 0;
        }
    }
}

TEST_ROWS(no_job_that_ran_at_a_centre_is_refused_and_the_others_get_offers, JC_COUNT(releases))
{
    struct tally tally = {0};
    glob_t found;
    ck_assert_int_eq(
        glob(source_path(jc_format(arena, "tests/data/centres/%s/*.tsv", releases[row])), 0, NULL,
             &found),
        0);
    JC_EACH (path, found.gl_pathv, found.gl_pathc)
        replay(*path, &tally);
    globfree(&found);
    ck_assert_uint_ge(tally.requests, 1499);
    ck_assert_uint_ge(tally.caught * 100, tally.others * 99);
    ck_assert_uint_ge(tally.helped * 100, tally.refusals * 90);
    ck_assert_uint_gt(tally.rewritten, 20);
}
