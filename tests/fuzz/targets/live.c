/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The answers of Slurm's commands, parted by form feeds. Then a snapshot, and why each job waits.
 */
#include "lib/cluster/file.h"
#include "lib/live/snapshot.h"
#include "lib/policy/load.h"
#include "lib/why/why.h"
#include "tests/fuzz/harness.h"

void fuzz(struct jc_arena *arena, struct jc_file input)
{
    struct jc_live_input answers = {{"ana", .end_of_job = "\x1e"}};
    struct jc_user user = jc_no_facts.user;
    char *rest = jc_copy(arena, input.bytes);
    user.name = "ana";
    for (size_t i = 0; i < JC_QUERY_COUNT; i++)
        answers.answers[i] = (struct jc_answer){strsep(&rest, "\f"), "it failed"};
    const struct jc_live *live = jc_live_read(arena, &answers);
    struct jc_why *why =
        jc_why_start(arena, live, &user, jc_policy_with_fit_rules(arena, NULL), NULL, 1000);
    JC_EACH (job, live->queue.jobs, live->queue.count) {
        struct jc_explanation explanation = jc_explain_job(why, job, true);
        REQUIRE(explanation.summary && explanation.message);
    }
    const char *text = jc_snapshot_write(arena, live, &user, true, 1000);
    jc_snapshot_read(
        arena, jc_cluster_parse(arena, (struct jc_file){"snapshot", text, strlen(text)}), 1000);
}
