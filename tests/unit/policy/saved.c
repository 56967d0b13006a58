/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Rule files as people save them. */
#include "lib/policy/load.h"
#include "tests/unit/judging.h"

#define HEAD "version: 1\n"
#define TIME(limit) "checks:\n  - use: max-time\n    limit: " limit "\n"
#define MEMORY(size) "  - id: memory\n    require: job.mem <= " size "\n    message: Too much.\n"
#define FROZEN(fields) "  - id: fixed\n    frozen: " fields "\n"
#define CHECKS TIME("72h") MEMORY("4G") FROZEN("[qos]")
#define REWRITES "rewrites:\n  - id: fill\n    default: {tmp: 4G}\n    add: {licenses: [a, b]}\n"
#define PLAIN HEAD CHECKS REWRITES

static const char *const alike[] = {
    "\xEF\xBB\xBF" PLAIN,
    "---\n" PLAIN "...\n",
    HEAD TIME("72H") MEMORY("4G") FROZEN("[qos]") REWRITES,
    HEAD TIME("3-00:00:00") MEMORY("4GB") FROZEN("[qos]") REWRITES,
    HEAD TIME("'72:00:00' # three days") MEMORY("4096M") FROZEN("qos") REWRITES,
    HEAD TIME("3 days") MEMORY("4g") FROZEN("\n      - qos") REWRITES,
    HEAD CHECKS "rewrites:\n  id: fill\n  default: {tmp: 4GB}\n  add:\n    licenses: a,b\n",
    HEAD TIME("72h") "  - id: memory\n    require: >\n      job.mem\n      <= 4G\n"
                     "    message: |\n      Too much.\n" FROZEN("qos") REWRITES,
    HEAD CHECKS "rewrites:\n  - &never {id: unused, when: false, default: &disk {tmp: 4G}}\n"
                "  - <<: *never\n    id: fill\n    when: true\n    add: {licenses: [a, b]}\n"
                "  - {id: again, default: *disk}\n",
};

/* What the policy says to jobs on both sides of each of its limits. */
static const char *behaviour_of(const char *text)
{
    static const char *const jobs[] = {"-t 72:00:00 --mem=4096", "-t 72:01:00 --mem=4097"};
    const struct jc_policy *policy = jc_policy_read(arena, yaml_of(text));
    struct jc_facts facts = facts_of(policy_of(""));
    struct jc_buffer said = {.arena = arena};
    JC_EACH (job, jobs, JC_COUNT(jobs))
        jc_buffer_format(&said, "%s\n",
                         findings_of(jc_evaluate(arena, policy, &facts, request_of(*job))));
    jc_buffer_add(&said, findings_of(jc_evaluate_update(arena, policy, &facts, request_of("-q a"),
                                                        request_of("-q b"))));
    return jc_buffer_text(&said);
}

static const char *with_crlf(const char *text)
{
    return jc_format(arena, "%s\r\n", jc_join(arena, jc_split(arena, text, "\n"), "\r\n"));
}

TEST(the_plain_file_shows_each_of_its_rules)
{
    const char *said = behaviour_of(PLAIN);
    assert_contains(said, "note[fill] The job gets --licenses=a,b and --tmp=4G.\nerror[max-time]");
    assert_contains(said, "error[memory] Too much.\nerror[fixed]");
}

TEST_ROWS(another_spelling_is_the_same_policy_with_either_line_ending, JC_COUNT(alike))
{
    ck_assert_str_eq(behaviour_of(alike[row]), behaviour_of(PLAIN));
    ck_assert_str_eq(behaviour_of(with_crlf(alike[row])), behaviour_of(PLAIN));
}

/* The file, and the place and the cause that its message gives. */
static const char *const refused[][3] = {
    {HEAD "checks:\n\t- use: time-required\n", "test.yaml:3:1:", "tab"},
    {HEAD "checks:\n  - use: max-time\n\tlimit: 72h\n", "test.yaml:4:1:", "tab"},
    {HEAD "checks:\n  - use: max-time\n  \tlimit: 72h\n", "test.yaml:4:3:", "tab"},
    {HEAD TIME("72:00"), "test.yaml:4:12:", "minutes"},
    {HEAD TIME("72"), "test.yaml:4:12:", "minutes"},
    {HEAD "rewrites:\n  - id: a\n    cap:\n      time: 72:00\n", "test.yaml:5:13:", "minutes"},
    {HEAD TIME("72h") "    message: Use #SBATCH --time\n",
     "test.yaml:5:14:", "'#' starts a comment"},
    {HEAD TIME("72h") "    hint: #SBATCH --time=1\n", "test.yaml:5:", "'#' starts a comment"},
    {HEAD "rewrites:\n  - id: a\n    add:\n      comment: see ticket #12\n",
     "test.yaml:5:16:", "'#' starts a comment"},
};

TEST_ROWS(what_cannot_be_read_as_it_was_meant_is_refused_with_the_cause, JC_COUNT(refused))
{
    const char *failure = file_error(refused[row][0]);
    assert_contains(failure, refused[row][1]);
    assert_contains(failure, refused[row][2]);
    ck_assert_str_eq(file_error(with_crlf(refused[row][0])), failure);
}
