/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Long lists, and results that are kept between evaluations. */
#include "lib/expr/expr.h"
#include "tests/unit/support.h"

enum {
    NAMES = 2000
};

/* The context is an array of these texts. */
static const char *const fields[] = {"user", "partition", "qos"};

static struct jc_value get_field(void *context, const void *record, const struct jc_member *member)
{
    (void)record;
    const char *text = ((const char *const *)context)[member->index];
    if (jc_equal(text, "!"))
        jc_fail(arena, JC_NOWHERE, "%s cannot be read", member->name);
    return text ? jc_text(jc_copy(arena, text)) : jc_unknown(member->name);
}

/* `names` is n0 to n1999, and the glob "lab-*". */
static const struct jc_expr *condition_of(const char *text)
{
    struct jc_type *scope = jc_record_type(arena);
    for (size_t i = 0; i < JC_COUNT(fields); i++)
        jc_add_member(arena, scope,
                      (struct jc_member){fields[i], &jc_text_type, get_field, .index = i});
    struct jc_strings names = {0};
    for (int i = 0; i < NAMES; i++)
        jc_strings_add(arena, &names, jc_format(arena, "n%d", i));
    jc_strings_add(arena, &names, "lab-*");
    jc_add_member(arena, scope,
                  (struct jc_member){"names", &jc_texts_type,
                                     .constant = jc_with_index(arena, jc_texts(arena, names))});
    struct jc_reads reads = {0};
    return jc_expr_compile(arena, (struct jc_expr_source){text, .scope = scope, .reads = &reads},
                           &jc_flag_type);
}

struct evaluation {
    const struct jc_expr *expr;
    const char **context;
    struct jc_expr_cache *cache;
    struct jc_value value;
};

static void evaluate(struct jc_arena *own, void *context)
{
    struct evaluation *it = context;
    it->value = jc_expr_evaluate(own, it->expr, it->context, it->cache);
}

static const char *outcome(const struct jc_expr *expr, const char **context,
                           struct jc_expr_cache *cache)
{
    struct evaluation it = {expr, context, cache, {{0}}};
    if (!jc_try(arena, evaluate, &it))
        return jc_copy(arena, arena->error.message);
    return it.value.unknown ? it.value.missing : jc_is_true(it.value) ? "true" : "false";
}

/* Searching the list for each of its own items would take more steps than are allowed. */
static const char *const lookups[] = {
    "all(n in names and n like names for n in names)",
    "len(names - names) == 0",
    "'lab-7' like names and 'lab-7' not in names and 'lab-*' in names and 'n' not like names",
};

TEST_ROWS(a_long_list_is_not_searched, JC_COUNT(lookups))
{
    ck_assert_str_eq(outcome(condition_of(lookups[row]), NULL, NULL), "true");
}

/* A loop takes memory for each item, so memory counts the loops that ran. */
TEST(a_loop_is_not_run_again_while_what_it_reads_is_the_same)
{
    const struct jc_expr *expr = condition_of("any(n == user for n in names) and partition != ''");
    struct jc_expr_cache cache = {0};
    size_t start = arena->used;
    ck_assert_str_eq(outcome(expr, (const char *[]){"n7", "first"}, &cache), "true");
    size_t once = arena->used - start;
    for (int i = 0; i < 60; i++)
        ck_assert_str_eq(outcome(expr, (const char *[]){"n7", jc_format(arena, "p%d", i)}, &cache),
                         "true");
    ck_assert_uint_lt(arena->used - start, 2 * once);
}

static const char *const conditions[] = {
    "any(n == user for n in names)",
    "any(n == user and qos == 'n1' for n in names)",
    "qos == 'n1' or any(n == user and qos == partition for n in names)",
    "any(p == partition and any(n == user for n in names) for p in ['n1', 'x'])",
    "any(any(n == p for n in names) for p in [partition, user])",
    "first(n for n in names if n == user) == partition",
    "user matches 'n.*' and partition like names",
    "all(len(join(names, '')) > 0 for m in names if user == 'n1' or m == 'n1')",
};

TEST_ROWS(the_cache_changes_no_result_and_no_failure, JC_COUNT(conditions))
{
    static const char *const texts[] = {"n1", "x", NULL, "!"};
    const struct jc_expr *expr = condition_of(conditions[row]);
    struct jc_expr_cache cache = {0};
    for (size_t i = 0; i < 64; i++) {
        const char *context[] = {texts[i % 4], texts[i / 4 % 4], texts[i / 16]};
        ck_assert_str_eq(outcome(expr, context, &cache), outcome(expr, context, NULL));
    }
}
