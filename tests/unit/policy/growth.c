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
