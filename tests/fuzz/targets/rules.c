/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A rule file, and then a job under whatever loads. */
#include "lib/policy/load.h"
#include "tests/fuzz/harness.h"

void fuzz(struct jc_arena *arena, struct jc_file input)
{
    struct jc_request request = sample_request();
    request.cpus_per_task = 2;
    judge_request(arena, jc_policy_read(arena, jc_yaml_parse(arena, input)), &request);
}
