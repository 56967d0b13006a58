/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Work must grow with the size of a rule file, not with its square. Memory is what is counted. */
#include "lib/policy/loader.h"
#include "tests/unit/judging.h"

/* `count` copies of `pattern`, each with its own number for "N". */
static const char *numbered(const char *pattern, int count)
{
    struct jc_strings parts = jc_split(arena, pattern, "N");
    struct jc_buffer text = {.arena = arena};
    for (int i = 0; i < count; i++)
        jc_buffer_add(&text, jc_join(arena, parts, jc_format(arena, "%d", i)));
    return jc_buffer_text(&text);
}

/* What opens a long list or table, its items, what closes it, and a rule that uses it. */
static const char *const shapes[][4] = {
    {"tables: {big: [", "nN,", "]}", "require: user.name in big"},
    {"tables: {big: [", "nN,", "]}", "require: job.partition in big"},
    {"tables: {big: {", "nN: 1,", "}}", "require: \"big['nN'] > 0\""},
    {"tables: {", "nN: 1,", "}", "require: nN > 0"},
    {"except: {users: [", "nN,", "]}", "require: true"},
    {"except: {users: [", "nN,", "]}", "require: true, except: {groups: gN}"},
};

static size_t memory_to_load(const char *const *shape, int count)
{
    const char *rules = numbered(jc_format(arena, "- {id: rN, %s}\n", shape[3]), count);
    const char *text = jc_format(arena, "%s%s%s\nchecks:\n%s", shape[0], numbered(shape[1], count),
                                 shape[2], rules);
    size_t before = arena->used;
    policy_of(text);
    return arena->used - before;
}

TEST_ROWS(twice_the_names_and_rules_take_about_twice_the_memory, JC_COUNT(shapes))
{
    ck_assert_uint_lt(memory_to_load(shapes[row], 1000), memory_to_load(shapes[row], 500) * 5 / 2);
}

TEST(each_of_thousands_of_names_is_found_by_its_hash)
{
    struct jc_loader loader = {.arena = arena};
    jc_load_tables(&loader, yaml_of(numbered("nN: N\n", 5000)));
    ck_assert_uint_eq(loader.scope->places.count, loader.scope->member_count);
    ck_assert(jc_find_member(loader.scope, "n4321")->constant.number == 4321);
    assert_contains(load_error(jc_format(arena, "tables: {%s user: 1}", numbered("nN: 1,", 500))),
                    "the name 'user' is taken");
}

static size_t memory_to_judge(const struct jc_policy *policy, const char *options)
{
    struct jc_facts facts = facts_of(policy);
    const struct jc_request *request = request_of(options);
    size_t before = arena->used;
    jc_evaluate(arena, policy, &facts, request);
    return arena->used - before;
}

static const char *const loops[] = {
    "checks:\n- {id: a, require: not any(n == user.name for n in big) and job.partition != ''}",
    "checks:\n- {id: a, when: all(n != user.name for n in big), require: job.partition != ''}",
};

TEST_ROWS(a_long_loop_runs_once_for_all_partitions_and_hints, JC_COUNT(loops))
{
    const struct jc_policy *policy =
        policy_of(jc_format(arena, "tables: {big: [%s]}\n%s\n- {use: max-time, limit: 1h}",
                            numbered("nN,", 20000), loops[row]));
    size_t once = memory_to_judge(policy, "-t 1 -p p0");
    const char *many = jc_format(arena, "-p %s", numbered("pN,", 30));
    ck_assert_uint_lt(memory_to_judge(policy, jc_format(arena, "-t 1 %s", many)), once * 3 / 2);
    ck_assert_uint_lt(memory_to_judge(policy, "-t 120"), once * 3 / 2);
}
