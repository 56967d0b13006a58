/* Holds the model to what a real Slurm did, and its advice to the model. */
#include "tests/unit/place/jobs.h"

TEST(every_request_that_ran_is_accepted_and_every_other_refused)
{
    const struct jc_policy *site = site_of(PLUTON FITS);
    struct recording recording = pluton_recording();
    JC_EACH (job, recording.rows, recording.count)
        ck_assert_msg(is_accepted_at(site, job->options) == job->ran, "%s", job->options);
}

static bool is_replaced(const char *option, const char *offer)
{
    const char *name = jc_copy_bytes(arena, option, strcspn(option, "="));
    name = jc_equal(name, "--gpus-per-node") ? "--gres" : name;
    return jc_strings_contain(jc_split(arena, offer, " ="), name);
}

/* The options of a user who has taken `offer`. */
static const char *after_taking(const char *options, const char *offer)
{
    struct jc_strings before = jc_split(arena, options, " ");
    struct jc_strings words = jc_split(arena, offer, " ");
    struct jc_strings after = {0};
    JC_EACH (option, before.items, before.count)
        if (!is_replaced(*option, offer))
            jc_strings_add(arena, &after, *option);
    JC_EACH (word, words.items, words.count)
        if (strchr(*word, '='))
            jc_strings_add(arena, &after, *word);
    return jc_join(arena, after, " ");
}

static struct jc_strings offers_in(const char *hint)
{
    char *text = jc_copy_bytes(arena, hint, strlen(hint) - strlen("."));
    static const char *const joints[] = {", ", " or "};
    JC_EACH (joint, joints, JC_COUNT(joints))
        for (char *at = strstr(text, *joint); at; at = strstr(at, *joint))
            memset(at, '\n', strlen(*joint));
    return jc_split(arena, text, "\n");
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
