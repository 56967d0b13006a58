/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "tests/fuzz/harness.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "lib/policy/load.h"

#define RULES JC_SOURCE_DIR "/rules/"
#define INPUT_PATH RULES "input"

static struct jc_file current;

/* The linker names these two. */
int open_for_fuzzer(const char *path, int flags) __asm__("__wrap_open");
int run_input(const char *bytes, size_t length) __asm__("LLVMFuzzerTestOneInput");

/* An input may name any file to include, and gets only itself and the shipped rules. */
int open_for_fuzzer(const char *path, int flags)
{
    if (jc_equal(path, INPUT_PATH)) {
        int file = memfd_create("input", 0);
        REQUIRE(pwrite(file, current.bytes, current.length, 0) == (ssize_t)current.length);
        return file;
    }
    if (jc_starts_with(path, RULES) && !strchr(path + strlen(RULES), '/'))
        return openat(AT_FDCWD, path, flags);
    errno = ENOENT;
    return -1;
}

_Noreturn void broken(const char *condition)
{
    (void)fprintf(stderr, "does not hold: %s\n", condition);
    abort();
}

static void load_shipped(struct jc_arena *arena, void *policy)
{
    *(const struct jc_policy **)policy = jc_policy_load(arena, RULES "gigabit.yaml", NULL);
}

const struct jc_policy *shipped_policy(void)
{
    static struct jc_arena arena;
    static const struct jc_policy *policy;
    if (!policy) {
        jc_arena_init(&arena, NULL, 0);
        REQUIRE(jc_try(&arena, load_shipped, &policy));
    }
    return policy;
}

struct jc_request sample_request(void)
{
    struct jc_request request = jc_empty_request;
    request.time = 60;
    request.ntasks = 40;
    request.gres = "gpu:1";
    request.name = "sample";
    return request;
}

static void check_verdict(const struct jc_verdict *verdict)
{
    bool refused = false;
    JC_EACH (finding, verdict->findings, verdict->finding_count) {
        REQUIRE(!strpbrk(finding->message, "\n\r\x1b"));
        REQUIRE(!finding->hint || !strpbrk(finding->hint, "\n\r\x1b"));
        refused = refused || finding->level == JC_ERROR;
    }
    REQUIRE(refused != verdict->accepted);
    REQUIRE(verdict->accepted || verdict->edit_count == 0);
}

void judge_request(struct jc_arena *arena, const struct jc_policy *policy,
                   const struct jc_request *request)
{
    struct jc_request stored = sample_request();
    struct jc_facts facts = jc_no_facts;
    facts.cluster = policy->cluster;
    facts.user.name = "user1";
    facts.active_jobs = 3;
    check_verdict(jc_evaluate(arena, policy, &facts, request));
    facts.live = true;
    check_verdict(jc_evaluate_update(arena, policy, &facts, &stored, request));
}

void judge_under_check(struct jc_arena *arena, const char *keys, struct jc_file input)
{
    struct jc_request request = sample_request();
    const char *quoted = jc_join(arena, jc_split(arena, input.bytes, "'"), "''");
    input.bytes = jc_format(arena, "version: 1\nchecks: [{id: a, %s: '%s'}]", keys, quoted);
    input.length = strlen(input.bytes);
    struct jc_policy policy = *jc_policy_read(arena, jc_yaml_parse(arena, input));
    policy.cluster = shipped_policy()->cluster;
    judge_request(arena, &policy, &request);
}

static void run_target(struct jc_arena *arena, void *unused)
{
    (void)unused;
    current.bytes = jc_copy_bytes(arena, current.bytes, current.length);
    fuzz(arena, current);
}

int run_input(const char *bytes, size_t length)
{
    struct jc_arena arena;
    jc_arena_init(&arena, NULL, 0);
    current = (struct jc_file){INPUT_PATH, bytes, length};
    /* Nothing of this size has a right to a whole arena. */
    if (!jc_try(&arena, run_target, NULL))
        REQUIRE(!arena.error.out_of_memory && *jc_error_text(&arena.error).text);
    jc_arena_release(&arena);
    return 0;
}
