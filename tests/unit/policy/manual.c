/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Holds the reference, in docs/ and in jobcheck.yaml(5), to the code's tables: it must name all
 * that they have, and nothing else. */
#include "lib/advice/advisor.h"
#include "lib/cluster/keys.h"
#include "lib/judge/scope.h"
#include "lib/rules/builtin.h"
#include "tests/unit/policy/words.h"

#define MAN_PAGE "docs/jobcheck.yaml.5"

/* The lines after the one that starts with `first`, until one starts with `last`. */
static struct jc_strings lines_between(const char *page, const char *first, const char *last)
{
    const char *text = jc_read_file(arena, source_path(page), JC_YAML_MAX_BYTES).bytes;
    const char *start = strstr(text, jc_format(arena, "\n%s", first));
    ck_assert_msg(start, "%s has no line '%s'", page, first);
    start = strchrnul(start + 1, '\n');
    const char *end = strstr(start, jc_format(arena, "\n%s", last));
    return jc_split(arena, jc_copy_bytes(arena, start, end ? (size_t)(end - start) : strlen(start)),
                    "\n");
}

/* Adds each word of `cell` that stands between `mark` and a backquote, without any arguments. */
static void add_code(struct jc_strings *names, const char *cell, const char *mark)
{
    for (const char *word = strstr(cell, mark); word; word = strstr(strchr(word, '`') + 1, mark)) {
        word += strlen(mark);
        jc_strings_add(arena, names, jc_copy_bytes(arena, word, strcspn(word, "(`")));
    }
}

/* The names in the first `columns` of each table under a heading. */
static struct jc_strings tabled(const char *page, const char *heading, size_t columns,
                                const char *mark)
{
    struct jc_strings lines = lines_between(page, heading, "#");
    struct jc_strings names = {0};
    for (size_t i = 0; i < lines.count; i++) {
        bool is_header = i + 1 < lines.count && jc_starts_with(lines.items[i + 1], "|-");
        const char *cell = lines.items[i];
        for (size_t column = 0; column < columns && *cell == '|' && !is_header; column++) {
            size_t length = strcspn(++cell, "|");
            add_code(&names, jc_copy_bytes(arena, cell, length), mark);
            cell += length;
        }
    }
    return names;
}

static const char *in_table(const char *page, const char *heading)
{
    return sorted(tabled(page, heading, 1, "`"));
}

static struct jc_strings both(struct jc_strings names, struct jc_strings more)
{
    JC_EACH (name, more.items, more.count)
        jc_strings_add(arena, &names, *name);
    return names;
}

/* The words that the man page sets in bold between two lines. */
static const char *in_man(const char *first, const char *last)
{
    struct jc_strings lines = lines_between(MAN_PAGE, first, last);
    struct jc_strings names = {0};
    JC_EACH (line, lines.items, lines.count) {
        if (!jc_starts_with(*line, ".B"))
            continue;
        const char *plain = jc_join(arena, jc_split(arena, strchr(*line, ' '), "\\"), "");
        struct jc_strings words = jc_split(arena, plain, " \",.");
        JC_EACH (word, words.items, words.count)
            if (!jc_equal(*word, "with"))
                jc_strings_add(arena, &names, *word);
    }
    return sorted(names);
}

static const char *members_of(const struct jc_type *record)
{
    struct jc_strings names = {0};
    JC_EACH (member, record->members, record->member_count)
        jc_strings_add(arena, &names, member->name);
    return sorted(names);
}

TEST(the_reference_has_the_keys_of_a_file)
{
    const char *keys = sorted(keys_offered("zzzzzzzz: 1"));
    ck_assert_str_eq(in_table("docs/rules.md", "## Keys of the file"), keys);
    ck_assert_str_eq(in_man(".SH FILE KEYS", ".SH"), keys);
}

TEST(the_reference_has_the_keys_of_a_rule)
{
    const char *keys = sorted(
        both(keys_offered("checks: {zzzzzzzz: 1}"), keys_offered("rewrites: {zzzzzzzz: 1}")));
    ck_assert_str_eq(sorted(both(tabled("docs/rules.md", "## Keys of a rule", 1, "`"),
                                 tabled("docs/language.md", "## Rules", 1, "`"))),
                     keys);
    ck_assert_str_eq(in_man(".SH RULE KEYS", ".SH"), keys);
}

TEST_ROWS(the_reference_has_each_built_in_with_its_keys, 2)
{
    struct jc_strings names = {0};
    for (const struct jc_builtin *const *builtin = jc_builtins; *builtin; builtin++)
        if ((*builtin)->is_rewrite == (row == 1)) {
            add_words(&names, (*builtin)->name);
            add_words(&names, (*builtin)->keys);
        }
    const char *heading = row ? "## Built-in rewrites" : "## Built-in checks";
    ck_assert_str_eq(sorted(tabled("docs/rules.md", heading, 2, "`")), sorted(names));
    ck_assert_str_eq(row ? in_man("Rewrites:", ".SH") : in_man("Checks:", "Rewrites:"),
                     sorted(names));
}

TEST(the_reference_has_the_advice_that_a_site_turns_on_with_its_keys)
{
    struct jc_strings names = {0};
    for (const struct jc_advisor *const *advisor = jc_advisors; *advisor; advisor++)
        if ((*advisor)->off_by_default) {
            add_words(&names, (*advisor)->id);
            add_words(&names, (*advisor)->keys);
        }
    ck_assert_str_eq(sorted(tabled("docs/rules.md", "## Advice", 2, "`")), sorted(names));
}

TEST(the_manual_has_the_advice_that_is_always_given)
{
    static const char *const headings[] = {"## Common mistakes", "## In some releases",
                                           "## From the nodes' topology",
                                           "## The job starts, and then goes wrong"};
    struct jc_strings listed = {0};
    struct jc_strings ids = {0};
    JC_EACH (heading, headings, JC_COUNT(headings))
        add_words(&listed, in_table("docs/advice.md", *heading));
    for (const struct jc_advisor *const *advisor = jc_advisors; *advisor; advisor++)
        if (!(*advisor)->off_by_default)
            add_words(&ids, (*advisor)->id);
    ck_assert_str_eq(sorted(listed), sorted(ids));
}

TEST(the_reference_has_the_functions)
{
    const char *functions = sorted(keys_offered("checks: {id: a, require: zzzzzzzz(1)}"));
    ck_assert_str_eq(in_table("docs/language.md", "## Functions"), functions);
    ck_assert_str_eq(in_man(".SH FUNCTIONS", ".SH"), functions);
}

TEST_ROWS(the_reference_has_the_fields_of_each_record, 4)
{
    static const char *const names[] = {"job", "user", "partition", "cluster"};
    const char *fields = members_of(jc_find_member(jc_rule_scope(arena), names[row])->type);
    ck_assert_str_eq(in_table("docs/language.md", jc_format(arena, "### The %s", names[row])),
                     fields);
    ck_assert_str_eq(in_man(jc_format(arena, ".SS %s", names[row]), ".S"), fields);
}

TEST(the_reference_marks_the_fields_that_a_rule_can_write)
{
    struct jc_strings names = {0};
    add_words(&names, "nodes tasks exclusive");
    const struct jc_type *job = jc_job_record(arena);
    JC_EACH (field, jc_field_table, JC_FIELD_COUNT)
        if ((field->groups & JC_WRITABLE) && jc_find_member(job, field->name))
            add_words(&names, field->name);
    ck_assert_str_eq(sorted(tabled("docs/language.md", "### The job", 1, "**`")), sorted(names));
    ck_assert_str_eq(in_man("A rewrite can write", "These can only"), sorted(names));
}

TEST_ROWS(the_reference_has_the_keys_of_a_cluster_file, 3)
{
    static const struct {
        const char *heading;
        const struct jc_key_table *table;
        const char *others;
    } sections[] = {
        {"## Settings", &jc_settings_keys, "version"},
        {"## Nodes", &jc_hardware_keys, NULL},
        {"## Partitions", &jc_partition_keys, "nodes"},
    };
    struct jc_strings listed = tabled("docs/cluster-file.md", sections[row].heading, 1, "`");
    struct jc_strings settings = tabled("docs/cluster-file.md", sections[0].heading, 1, "`");
    struct jc_strings keys = {0};
    add_words(&keys, sections[row].others);
    /* What a partition inherits is described once, with the settings. */
    JC_EACH (key, sections[row].table->keys, sections[row].table->count)
        if (jc_strings_contain(listed, key->name) || row == 0 ||
            !jc_strings_contain(settings, key->name))
            add_words(&keys, key->name);
    ck_assert_str_eq(sorted(listed), sorted(keys));
}
