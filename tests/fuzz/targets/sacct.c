/* SPDX-License-Identifier: GPL-2.0-or-later */
/* sacct's output, and what is proposed from it. */
#include "lib/history/sizing.h"
#include "tests/fuzz/harness.h"

void fuzz(struct jc_arena *arena, struct jc_file input)
{
    int descriptor = jc_open_file(arena, input.path);
    struct jc_usage usage = {0};
    const struct jc_run *run =
        jc_read_runs(arena, jc_sacct_open(arena, descriptor, input.path, JC_SACCT_COMMAND));
    for (; run; run = run->earlier)
        jc_usage_add(&usage, run);

    struct jc_request request = jc_empty_request;
    request.time = 600;
    request.cpus_per_task = 8;
    request.mem_per_cpu = 4000;
    struct jc_request tight =
        jc_tighten(arena, &(struct jc_sizing){&usage, NULL, jc_no_facts, &request});
    REQUIRE(tight.time <= request.time && tight.cpus_per_task <= request.cpus_per_task);
    REQUIRE(tight.time == request.time ||
            (!usage.out_of_time && tight.time * 60000 >= usage.elapsed));
    REQUIRE(!usage.out_of_memory || (tight.cpus_per_task == 8 && tight.mem_per_cpu == 4000));
}
