/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A rule is evaluated for each partition, and again for each hint that is tried, mostly on the same
 * values. So a costly node's result is kept with the members that it read. If reading them again
 * gives the same values, the result stands; no declaration of what a member depends on is trusted.
 */
#include "lib/expr/tree.h"

enum {
    MOST_INPUTS = 12,
    STEPS_WORTH_KEEPING = 64,
    BUCKETS = 251,
    RESULTS_TRIED = 128, /* from one bucket, newest first */
};

struct input {
    const struct jc_member *member;
    const void *record;
    struct jc_value value;
};

struct inputs {
    struct input items[MOST_INPUTS]; /* in the order in which they were first read */
    size_t count;
};

struct jc_recording {
    struct inputs inputs;
    bool overflowed;
    struct jc_recording *outer;
};

struct jc_kept_result {
    const struct jc_expr *expr;
    struct inputs inputs;
    struct jc_value value;
    size_t steps;
    struct jc_kept_result *next;
};

/* Each recording that is open gains the input. One that has it already spares the `get`. */
static struct jc_value read_into(struct jc_recording *recording, void *context, const void *record,
                                 const struct jc_member *member)
{
    if (!recording)
        return member->get(context, record, member);
    struct inputs *inputs = &recording->inputs;
    JC_EACH (input, inputs->items, inputs->count) {
        if (input->member == member && input->record == record)
            return input->value;
    }
    struct jc_value value = read_into(recording->outer, context, record, member);
    if (inputs->count < MOST_INPUTS)
        inputs->items[inputs->count++] = (struct input){member, record, value};
    else
        recording->overflowed = true;
    return value;
}

struct jc_value jc_run_read(struct jc_expr_run *run, const void *record,
                            const struct jc_member *member)
{
    bool is_constant = member->get == jc_stored_field;
    return read_into(is_constant ? NULL : run->recording, run->context, record, member);
}

static bool is_same(const struct jc_type *type, struct jc_value a, struct jc_value b);

static bool is_same_table(const struct jc_type *item, const struct jc_table *a,
                          const struct jc_table *b)
{
    size_t count = a->values.count;
    bool same = a->otherwise == b->otherwise &&
                is_same(&jc_texts_type, jc_list(a->keys, count), jc_list(b->keys, b->values.count));
    for (size_t i = 0; same && i < count; i++) {
        const struct jc_value *in_a = jc_map_get(&a->values, a->keys[i].text);
        const struct jc_value *in_b = jc_map_get(&b->values, a->keys[i].text);
        same = is_same(item, *in_a, *in_b);
    }
    return same;
}

static bool is_same(const struct jc_type *type, struct jc_value a, struct jc_value b)
{
    if (a.unknown || b.unknown)
        return a.unknown && b.unknown && jc_equal(a.missing, b.missing);
    bool same = a.count == b.count;
    switch (type->kind) {
    case JC_KIND_TEXT:
        return jc_equal(a.text, b.text);
    case JC_KIND_LIST:
        for (size_t i = 0; same && i < a.count; i++)
            same = is_same(type->item, a.items[i], b.items[i]);
        return same;
    case JC_KIND_TABLE:
        return is_same_table(type->item, a.table, b.table);
    case JC_KIND_RECORD:
        return a.record == b.record;
    default:
        return a.number == b.number;
    }
}

/* This stops at the first difference, so it reads only what evaluating would, and fails alike. */
static bool still_holds(const struct jc_kept_result *kept, struct jc_expr_run *run)
{
    if (run->steps + kept->steps > JC_EXPR_MAX_STEPS)
        return false;
    JC_EACH (input, kept->inputs.items, kept->inputs.count) {
        struct jc_value now = jc_run_read(run, input->record, input->member);
        if (!is_same(input->member->type, input->value, now))
            return false;
    }
    return true;
}

static size_t bucket_of(const struct jc_expr *expr)
{
    return (uintptr_t)expr % BUCKETS;
}

static const struct jc_kept_result *find(const struct jc_expr *expr, struct jc_expr_run *run)
{
    const struct jc_kept_result *kept =
        run->cache->buckets ? run->cache->buckets[bucket_of(expr)] : NULL;
    for (int tried = 0; kept && tried < RESULTS_TRIED; kept = kept->next, tried++) {
        if (kept->expr == expr && still_holds(kept, run))
            return kept;
    }
    return NULL;
}

static void keep(const struct jc_expr *expr, struct jc_expr_run *run, struct jc_value value,
                 size_t steps)
{
    struct jc_expr_cache *cache = run->cache;
    if (!cache->buckets)
        cache->buckets = JC_NEW_ARRAY(run->arena, struct jc_kept_result *, BUCKETS);
    struct jc_kept_result **bucket = &cache->buckets[bucket_of(expr)];
    struct jc_kept_result *kept = JC_NEW(run->arena, struct jc_kept_result);
    *kept = (struct jc_kept_result){expr, run->recording->inputs, value, steps, *bucket};
    *bucket = kept;
}

/* A kept result costs the steps that it first took, so the limit is met where it would be anyway.
 */
struct jc_value jc_run_cached(const struct jc_expr *expr, struct jc_expr_run *run)
{
    struct jc_recording recording = {.outer = run->recording};
    size_t before = run->steps;
    run->recording = &recording;
    const struct jc_kept_result *kept = find(expr, run);
    struct jc_value value = kept ? kept->value : expr->evaluate(expr, run);
    if (kept)
        run->steps += kept->steps;
    else if (run->steps - before >= STEPS_WORTH_KEEPING && !recording.overflowed)
        keep(expr, run, value, run->steps - before);
    run->recording = recording.outer;
    return value;
}
