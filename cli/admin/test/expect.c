/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "cli/admin/test/expect.h"

#include <string.h>

#include "cli/admin/test/judge.h"
#include "lib/base/nearest.h"
#include "lib/base/yaml_read.h"

/* The rule language's names for fields, where they differ from a request's. */
static const struct alias {
    const char *name;
    enum jc_field field;
} aliases[] = {{"nodes", JC_FIELD_MIN_NODES}, {"tasks", JC_FIELD_NTASKS}};

struct jc_strings jc_case_triggered(struct jc_arena *arena, const struct jc_verdict *verdict)
{
    struct jc_strings ids = {0};
    JC_EACH (edit, verdict->edits, verdict->edit_count)
        jc_strings_add_once(arena, &ids, edit->id);
    JC_EACH (finding, verdict->findings, verdict->finding_count)
        jc_strings_add_once(arena, &ids, finding->id);
    return ids;
}

/* A rule that was not evaluated proves nothing, even if the verdict is the expected one. A case may
 * ask for an error by quoting it. */
static void expect_evaluated(struct jc_arena *arena, const struct jc_case *test,
                             const struct jc_verdict *verdict)
{
    if (verdict->unchecked.count)
        jc_fail(arena, test->command->at, "the rule '%s' could not be checked, because it needs %s",
                verdict->unchecked.items[0],
                test->facts.cluster ? "a fact that is not known, such as a partition that the "
                                      "cluster does not have"
                                    : "facts about the cluster; name a cluster file in 'cluster'");
    struct jc_yaml_list quotes = jc_yaml_list(test->says);
    JC_EACH (finding, verdict->findings, verdict->finding_count) {
        bool meant = !finding->unevaluated;
        JC_EACH (quote, quotes.items, quotes.count)
            meant = meant || strstr(finding->message, jc_yaml_text(arena, quote));
        if (!meant)
            jc_fail(arena, test->command->at, "[%s] %s", finding->id, finding->message);
    }
}

static void expect_verdict(struct jc_arena *arena, const struct jc_case *test,
                           const struct jc_verdict *verdict)
{
    if (verdict->accepted && !test->accepted)
        jc_fail(arena, test->verdict->at, "expected reject, got accept");
    if (!verdict->accepted && test->accepted)
        jc_fail(arena, test->verdict->at, "expected accept, got reject: %s",
                jc_case_findings(arena, verdict));
}

static void expect_rules(struct jc_arena *arena, const struct jc_yaml *node,
                         struct jc_strings known, struct jc_strings actual)
{
    struct jc_strings expected = jc_yaml_names(arena, node);
    bool same = true;
    JC_EACH (id, expected.items, expected.count) {
        if (!jc_strings_contain(known, *id) && !jc_equal(*id, JC_RESERVED_ID))
            jc_fail_unknown(arena, node->at, "rule", *id, known);
        same = same && jc_strings_contain(actual, *id);
    }
    JC_EACH (id, actual.items, actual.count)
        same = same && jc_strings_contain(expected, *id);
    if (!same)
        jc_fail(arena, node->at, "expected the rules [%s], got [%s]",
                jc_join(arena, expected, ", "), jc_join(arena, actual, ", "));
}

static enum jc_field field_of(struct jc_arena *arena, const struct jc_yaml *key)
{
    struct jc_strings names = {0};
    JC_EACH (alias, aliases, JC_COUNT(aliases)) {
        if (jc_equal(alias->name, key->text))
            return alias->field;
        jc_strings_add(arena, &names, alias->name);
    }
    JC_EACH (info, jc_field_table, JC_FIELD_COUNT)
        jc_strings_add(arena, &names, info->name);
    if (!jc_strings_contain(names, key->text))
        jc_fail_unknown(arena, key->at, "field", key->text, names);
    return jc_field_named(key->text);
}

static struct jc_field_value value_of(struct jc_arena *arena, const struct jc_yaml *node,
                                      enum jc_field field)
{
    if (node->kind == JC_YAML_SCALAR && (jc_yaml_is_null(node) || !*node->text))
        return JC_NO_VALUE;
    switch (jc_field_table[field].type) {
    case JC_FIELD_TYPE_MINUTES:
        return JC_NUMBER_VALUE(jc_yaml_time(arena, node));
    case JC_FIELD_TYPE_SIZE:
        return JC_NUMBER_VALUE(jc_yaml_size(arena, node));
    case JC_FIELD_TYPE_FLAG:
        return JC_NUMBER_VALUE(jc_yaml_flag(arena, node));
    default: /* a number is compared as it is spelt, and so may be negative */
        return JC_TEXT_VALUE(jc_yaml_text(arena, node));
    }
}

static const char *shown(struct jc_arena *arena, const char *text)
{
    return text ? jc_format(arena, "'%s'", jc_printable(arena, text)) : "unset";
}

static void expect_field(struct jc_arena *arena, const struct jc_yaml *node,
                         const struct jc_request *job)
{
    const char *expected = NULL;
    const char *actual = NULL;
    if (jc_equal(node->key->text, "exclusive")) {
        expected = jc_yaml_flag(arena, node) ? "true" : "false";
        actual = jc_equal(job->sharing, "exclusive") ? "true" : "false";
    } else {
        enum jc_field field = field_of(arena, node->key);
        expected = jc_field_spell(arena, field, value_of(arena, node, field));
        actual = jc_field_spell(arena, field, jc_request_get(job, field));
    }
    if (!jc_equal(expected, actual && *actual ? actual : NULL))
        jc_fail(arena, node->at, "expected %s to be %s, got %s", node->key->text,
                shown(arena, expected), shown(arena, actual));
}

static void expect_words(struct jc_arena *arena, const struct jc_yaml *node,
                         const struct jc_verdict *verdict)
{
    const char *words = jc_yaml_text(arena, node);
    JC_EACH (finding, verdict->findings, verdict->finding_count) {
        if (strstr(finding->message, words) || (finding->hint && strstr(finding->hint, words)))
            return;
    }
    jc_fail(arena, node->at, "expected a message with '%s', got %s", jc_printable(arena, words),
            jc_case_findings(arena, verdict));
}

void jc_case_expect(struct jc_arena *arena, const struct jc_case_file *file,
                    const struct jc_case *test, const struct jc_verdict *verdict)
{
    expect_evaluated(arena, test, verdict);
    expect_verdict(arena, test, verdict);
    if (test->rules)
        expect_rules(arena, test->rules, file->ids, jc_case_triggered(arena, verdict));
    if (test->job) {
        jc_yaml_expect_map(arena, test->job);
        JC_EACH (field, test->job->items, test->job->count)
            expect_field(arena, field, &verdict->request);
    }
    struct jc_yaml_list quotes = jc_yaml_list(test->says);
    JC_EACH (quote, quotes.items, quotes.count)
        expect_words(arena, quote, verdict);
}
