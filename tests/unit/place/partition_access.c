/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Who may use a partition, array indices, and names that are nearly right. */
#include "tests/unit/place/jobs.h"

#define GUARDED(settings)                                                                          \
    "version: 1\ncluster:\n  {version: 1, " settings                                               \
    ", nodes: {'n[1-4]': {cpus: 4, memory: 4G}},\n"                                                \
    "   partitions: {open: {nodes: 'n[1-4]', default: true, max_time: 1h, max_nodes: 2},\n"        \
    "     staff: {nodes: n1, allow_groups: [staff], hidden: true},\n"                              \
    "     lab: {nodes: n1, allow_groups: [lab, wheel]}, admin: {nodes: n1, root_only: true},\n"    \
    "     shut: {nodes: n1, closed: true}, moved: {nodes: n1, closed: true, alternate: open},\n"   \
    "     paid: {nodes: n1, allow_accounts: [rich]}, fair: {nodes: n1, deny_accounts: [rich]},\n"  \
    "     fast: {nodes: n1, allow_qos: [high]}, slow: {nodes: n1, deny_qos: [high]}}}\n"
#define PADDED                                                                                     \
    "version: 1\ncluster: {nodes: {'n[0001-0020],n1': {cpus: 1, memory: 1G}}, partitions: {all: "  \
    "{nodes: ALL, default: true}}}\n"
#define ENFORCED "accounting: true, enforces_associations: true"
#define PLAIN GUARDED("slurm_version: 22.05.8")
#define OLD GUARDED("slurm_version: 22.05.8, " ENFORCED)
#define NEW GUARDED("slurm_version: 24.11.7, " ENFORCED)

static const struct {
    const char *site, *options, *told;
} cases[] = {
    {PLAIN, "-p staff", ""},
    {PLAIN, "-p lab", "Partition lab is only for the groups lab and wheel. Try --partition=open."},
    {PLAIN, "-p admin", "Partition admin takes only jobs that root submits. Try --partition=open."},
    {PLAIN, "-p open,lab", ""},
    {PLAIN, "-p lab,open -N 1", ""},
    {NEW, "-p lab,open", ""},
    {PLAIN, "-p admin,lab -N 1",
     "Partition lab is only for the groups lab and wheel. Try --partition=open."},
    {PLAIN, "-p lab,open",
     "Partition lab is only for the groups lab and wheel. Try --partition=open."},
    {PLAIN, "-p shut", "Partition shut is closed to new jobs. Try --partition=open."},
    {PLAIN, "-p shut,open", ""},
    {PLAIN, "-p moved", ""},
    {PLAIN, "-p lab -c 5",
     "Partition lab is only for the groups lab and wheel. Try --partition=open --cpus-per-task=4."},
    {PLAIN, "-p fair -A rich", ""},
    {PLAIN, "-p slow -q high", ""},
    {OLD, "-p paid", ""},
    {OLD, "-p paid -A Rich", ""},
    {OLD, "-p paid -A poor",
     "Partition paid is only for the account rich, not poor. Try --partition=open or "
     "--partition=fair."},
    {NEW, "-p paid -A sub-account", ""},
    {NEW, "-p fair -A rich",
     "Partition fair does not take the account rich. Try --partition=open or --partition=paid."},
    {NEW, "-p fast -q low",
     "Partition fast is only for the QOS high, not low. Try --partition=open or --partition=slow."},
    {NEW, "-p slow -q high",
     "Partition slow does not take the QOS high. Try --partition=open or --partition=fast."},
    {NEW, "-p slow -q high,low", ""},

    {PLAIN, "-t 61", "61 minutes is over the limit of 1 hour in open. Try --time=01:00:00."},
    {OLD, "-t 61 -N 3", ""},
    {OLD, "-N 5", "The job needs 5 nodes, but open has only 4. Try --nodes=2."},

    {PLUTON, "-a 0-1000", ""},
    {PLUTON, "-a 1-5000%4",
     "Array index 5000 is over the limit of 1000. Try --array=1-1000%4. Submit the rest with "
     "indices from 0, and have the script add an offset (1001 for the next array) to "
     "$SLURM_ARRAY_TASK_ID."},
    {PLUTON, "-a 2020-2024",
     "Array index 2024 is over the limit of 1000. Try --array=0-4. With indices from 0, the script "
     "must add 2020 to $SLURM_ARRAY_TASK_ID."},
    {PLUTON, "-a 1001",
     "Array index 1001 is over the limit of 1000. Try --array=0. With indices from 0, the script "
     "must add 1001 to $SLURM_ARRAY_TASK_ID."},
    {PLUTON, "-a 999-1002",
     "Array index 1002 is over the limit of 1000. Try --array=999-1000 or --array=0-3. With "
     "indices from 0, the script must add 999 to $SLURM_ARRAY_TASK_ID."},
    {PLUTON, "-a 1500-1530:10",
     "Array index 1530 is over the limit of 1000. Try --array=0-3. With indices from 0, the script "
     "must look up the index that it needs by $SLURM_ARRAY_TASK_ID."},
    {GUARDED("max_array_size: 0"), "-a 0",
     "This cluster takes no job arrays. Try leaving out --array."},

    {PLUTON, "--gres=gup:1", "No node has gup. Try --gres=gpu:1."},
    {PLUTON, "--gres=gpu:t4:1", "No node has t4 GPUs. Try --partition=compute2 --gres=gpu:T4:1."},
    {PLUTON, "-w compute-0-133", "There is no node 'compute-0-133'. Try --nodelist=compute-0-13."},
    {PLUTON, "-w compute-0-05", "There is no node 'compute-0-05'. Try --nodelist=compute-0-5."},
    {PLUTON, "-w compute-0-0012",
     "There is no node 'compute-0-0012'. Try --nodelist=compute-0-12."},
    {PLUTON, "-w compute-00-5", "There is no node 'compute-00-5'. Try --nodelist=compute-0-5."},
    {PADDED, "-w n12", "There is no node 'n12'. Try --nodelist=n0012."},
    {PLUTON, "-w Compute-0-3", "There is no node 'Compute-0-3'. Try --nodelist=compute-0-3."},
    {PLUTON, "-w comptue-2-1",
     "There is no node 'comptue-2-1'. Try --partition=compute2 --nodelist=compute-2-1."},
    {PLUTON, "-x compute0-1,compute-0-2",
     "There is no node 'compute0-1'. Try --exclude=compute-0-[1-2] or leaving out --exclude."},
    {PLUTON, "-x compute-0-[15-20]",
     "There is no node 'compute-0-17'. Try --exclude=compute-0-[15-16] or leaving out --exclude."},
};

TEST_ROWS(a_job_is_refused_only_where_slurm_surely_bars_it, JC_COUNT(cases))
{
    const struct jc_policy *site = site_of(jc_format(arena, "%s" FITS, cases[row].site));
    ck_assert_str_eq(told(verdict_at(site, cases[row].options)), cases[row].told);
}

TEST(an_administrator_and_a_user_whose_groups_are_not_known_pass)
{
    const struct jc_policy *site = site_of(PLAIN FITS);
    struct jc_facts facts = facts_of(site);
    facts.by_administrator = true;
    ck_assert(jc_evaluate(arena, site, &facts, job_of("-p admin"))->accepted);
    ck_assert(jc_evaluate(arena, site, &facts, job_of("-p lab"))->accepted);
    facts.by_administrator = false;
    facts.user.groups.count = 0;
    ck_assert(jc_evaluate(arena, site, &facts, job_of("-p lab"))->accepted);
}

TEST(a_job_that_is_queued_in_a_closed_partition_can_still_be_changed)
{
    const struct jc_policy *site = site_of(PLAIN FITS);
    struct jc_facts facts = facts_of(site);
    ck_assert(jc_evaluate_update(arena, site, &facts, job_of("-p shut"), job_of("-p shut -c 2"))
                  ->accepted);
}

TEST(a_misspelt_name_is_put_right_even_where_no_offer_passes)
{
    const struct jc_policy *site = site_of(
        PLUTON "checks: [{use: fits-cluster}, {id: wide, require: partition.nodes > 99}]\n");
    ck_assert_str_eq(told(verdict_at(site, "-p comptue1")),
                     "There is no partition 'comptue1'. Did you mean --partition=compute1? "
                     "The job needs other changes too.");
}

TEST(offers_that_satisfy_every_rule_displace_the_others)
{
    const struct jc_policy *site =
        site_of(PLUTON "checks: [{use: fits-cluster}, {id: few, require: job.gpus < 2}]\n");
    ck_assert_str_eq(verdict_at(site, "--gres=gpu:K40:3")->findings[0].hint,
                     "Try --gres=gpu:K40:1.");
}

TEST(an_array_too_large_for_the_site_is_offered_indices_that_exist)
{
    assert_contains(told(verdict_at(shipped_site("rules/pluton.yaml"), "-t 10 -a 2000-2100")),
                    "Indices end at 1000. Submit --array=0-24 now, and the rest as those finish. "
                    "With indices from 0, the script must add 2000 to $SLURM_ARRAY_TASK_ID.");
}
