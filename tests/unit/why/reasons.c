/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Reasons that a test cannot make Slurm give. tests/live/why.bats has the others. */
#include "lib/policy/load.h"
#include "lib/why/state.h"
#include "lib/why/why.h"
#include "tests/unit/support.h"

/* One node of 4 CPUs, in the partition p. */
static struct jc_live *small_cluster(void)
{
    struct jc_live_input input = {{"ana"}};
    input.answers[JC_QUERY_CONFIG].text =
        jc_copy(arena, "SLURM_VERSION = 22.05.8\nSelectType = select/cons_tres\n");
    input.answers[JC_QUERY_PARTITIONS].text = jc_copy(arena, "PartitionName=p Nodes=n1\n");
    input.answers[JC_QUERY_NODES].text =
        jc_copy(arena, "NodeName=n1 CPUTot=4 Sockets=4 RealMemory=8000\n");
    JC_EACH (answer, input.answers, JC_QUERY_COUNT)
        input.answers[answer - input.answers].problem = "it was not asked";
    return jc_live_read(arena, &input);
}

/* A job that asks for `cpus` there. */
static struct jc_shown_request shown(const char *reason, const char *cpus)
{
    struct jc_shown_request request = {0};
    for (size_t i = 0; i < JC_SHOWN_COLUMNS; i++)
        request.columns[i] = "N/A";
    request.columns[JC_SHOWN_REASON] = reason;
    request.columns[JC_SHOWN_PARTITION] = "p";
    request.columns[JC_SHOWN_TASKS] = request.columns[JC_SHOWN_CPUS] = cpus;
    return request;
}

static struct jc_explanation explain_shown(struct jc_shown_request *request)
{
    struct jc_live *live = small_cluster();
    struct jc_queued_job job = {"7",
                                7,
                                7,
                                .tasks = 1,
                                .state = "PENDING",
                                .is_waiting = true,
                                .priority = 1,
                                .request = request};
    struct jc_user user = jc_no_facts.user;
    user.name = "ana";
    live->queue = (struct jc_queue){&job, 1, 1};
    return jc_explain_job(
        jc_why_start(arena, live, &user, jc_policy_with_fit_rules(arena, NULL), NULL, 1000), &job,
        true);
}

static struct jc_explanation explain(const char *reason, const char *cpus)
{
    struct jc_shown_request request = shown(reason, cpus);
    return explain_shown(&request);
}

TEST(a_reason_that_is_not_known_is_passed_on_as_it_is)
{
    struct jc_explanation explanation = explain("SomeFutureReason", "4");
    ck_assert_int_eq(explanation.outlook, JC_WAITING);
    ck_assert_str_eq(explanation.message, "Slurm gives the reason: SomeFutureReason");
}

TEST(the_outlook_comes_from_the_model_whatever_the_reason)
{
    ck_assert_int_eq(explain("SomeFutureReason", "5").outlook, JC_NEVER);
    ck_assert_int_eq(explain("Priority", "5").outlook, JC_NEVER);
    ck_assert_int_eq(explain("PartitionNodeLimit", "4").outlook, JC_WAITING);
}

TEST(a_hint_that_only_leaves_out_an_option_is_a_sentence)
{
    struct jc_shown_request request = shown("Priority", "1");
    request.columns[JC_SHOWN_TRES_PER_JOB] = "gres/gpu:1";
    ck_assert_str_eq(explain_shown(&request).hint, "Submit it again, leaving out --gpus.");
}

TEST(a_change_of_qos_names_the_time_where_slurm_might_lengthen_it)
{
    struct jc_cluster cluster = {.settings = {.slurm_version = "25.11.2", .accounting = true}};
    struct jc_request from = jc_empty_request;
    from.time = 60;
    struct jc_request to = from;
    to.qos = "long";
    assert_contains(jc_join(arena, jc_update_settings(arena, &cluster, &from, &to), " "),
                    "TimeLimit=01:00:00");
    cluster.settings.slurm_version = "24.11.5";
    ck_assert_str_eq(jc_join(arena, jc_update_settings(arena, &cluster, &from, &to), " "),
                     "QOS=long");
}

TEST(the_counts_of_a_job_with_a_total_of_gpus_are_not_changed)
{
    const struct jc_cluster *cluster = small_cluster()->cluster;
    struct jc_request from = jc_empty_request;
    from.partition = "p";
    from.ntasks = 12;
    struct jc_request to = from;
    to.ntasks = 2;
    assert_contains(jc_join(arena, jc_update_settings(arena, cluster, &from, &to), " "),
                    "NumTasks=2");
    from.gres_per_job = to.gres_per_job = "gpu:3";
    ck_assert_uint_eq(jc_update_settings(arena, cluster, &from, &to).count, 0);
    to.ntasks = from.ntasks;
    to.cpus_per_task = 2;
    ck_assert_uint_eq(jc_update_settings(arena, cluster, &from, &to).count, 0);
}

TEST(mincpus_is_changed_only_to_whole_tasks)
{
    const struct jc_cluster *cluster = small_cluster()->cluster;
    struct jc_request from = jc_empty_request;
    from.partition = "p";
    from.cpus_per_task = 2;
    from.mincpus = 8;
    struct jc_request to = from;
    to.mincpus = 4;
    assert_contains(jc_join(arena, jc_update_settings(arena, cluster, &from, &to), " "),
                    "MinCPUsNode=4");
    to.mincpus = 3;
    ck_assert_uint_eq(jc_update_settings(arena, cluster, &from, &to).count, 0);
}
