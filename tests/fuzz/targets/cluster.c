/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A cluster file, and then a job on whatever loads. */
#include "lib/cluster/associations.h"
#include "lib/cluster/file.h"
#include "lib/cluster/write.h"
#include "tests/fuzz/harness.h"

void fuzz(struct jc_arena *arena, struct jc_file input)
{
    struct jc_policy policy = *shipped_policy();
    struct jc_request request = sample_request();
    request.mem_per_cpu = 1024;
    policy.cluster = jc_cluster_parse(arena, input);
    if (policy.cluster->records.associations)
        jc_associations_read(arena, policy.cluster, "ana");
    jc_cluster_write(arena, policy.cluster);
    judge_request(arena, &policy, &request);
}
