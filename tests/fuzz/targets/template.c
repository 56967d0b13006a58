/* A message template, compiled and rendered. */
#include <string.h>

#include "lib/policy/load.h"
#include "tests/fuzz/harness.h"

void fuzz(struct jc_arena *arena, struct jc_file input)
{
    struct jc_request request = sample_request();
    const char *quoted = jc_join(arena, jc_split(arena, input.bytes, "'"), "''");
    const char *rules = jc_format(
        arena, "version: 1\nchecks: [{id: a, require: job.time < 1min, message: '%s'}]", quoted);
    struct jc_policy policy =
        *jc_policy_parse(arena, (struct jc_file){input.path, rules, strlen(rules)}, NULL);
    policy.cluster = shipped_policy()->cluster;
    judge_request(arena, &policy, &request);
}
