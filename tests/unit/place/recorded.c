/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Holds the model to what a real Slurm did, and its advice to the model. */
#include "tests/unit/place/jobs.h"

TEST(every_request_that_ran_is_accepted_and_every_other_refused)
{
    const struct jc_policy *site = site_of(PLUTON FITS);
    struct recording recording = pluton_recording();
    JC_EACH (job, recording.rows, recording.count)
        ck_assert_msg(is_accepted_at(site, job->options) == job->ran, "%s", job->options);
}

static const char *const sites[] = {"rules/pluton.yaml", "rules/gigabit.yaml"};

TEST_ROWS(each_refusal_has_offers_that_are_accepted_when_typed, JC_COUNT(sites))
{
    const struct jc_policy *site = shipped_site(sites[row]);
    struct recording recording = pluton_recording();
    JC_EACH (job, recording.rows, recording.count) {
        if (!job_of(job->options) || is_accepted_at(site, job->options))
            continue;
        const struct jc_verdict *verdict = verdict_at(site, job->options);
        const char *hint = verdict->findings[verdict->finding_count - 1].hint;
        ck_assert_msg(hint, "no offer for %s", job->options);
        struct jc_strings offers = offers_in(hint);
        ck_assert(offers.count >= 1 && offers.count <= 3);
        JC_EACH (offer, offers.items, offers.count)
            ck_assert_msg(is_accepted_at(site, after_taking(job->options, *offer)), "%s: %s",
                          job->options, *offer);
    }
}

TEST(rewrites_keep_a_job_runnable_and_change_nothing_the_second_time)
{
    const struct jc_policy *site = shipped_site("rules/gigabit.yaml");
    struct jc_facts facts = facts_of(site);
    struct recording recording = pluton_recording();
    size_t rewritten = 0;
    JC_EACH (job, recording.rows, recording.count) {
        if (!job->ran)
            continue;
        const struct jc_verdict *first = verdict_at(site, job->options);
        ck_assert_msg(first->accepted, "%s", job->options);
        if (!first->edit_count)
            continue;
        const struct jc_verdict *second = jc_evaluate(arena, site, &facts, &first->request);
        ck_assert_msg(!second->edit_count && !second->finding_count, "%s", job->options);
        rewritten++;
    }
    ck_assert_uint_gt(rewritten, 10);
}
