/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "lib/expr/expr.h"

#include "tests/unit/support.h"

static struct jc_value secret(void *context, const void *record, const struct jc_member *member)
{
    (void)context, (void)record, (void)member;
    return jc_unknown("a secret");
}

static struct jc_value twenty(void *context, const void *record, const struct jc_member *member)
{
    (void)context, (void)record, (void)member;
    return jc_number(20);
}

static const struct jc_member job_members[] = {
    {"cpus", &jc_number_type, twenty, .reads.fields = 1},
    {"time", &jc_time_type, twenty, .reads.fields = 2},
    {"secret", &jc_flag_type, secret, .reads.needs = 4},
};
static const struct jc_type job = {JC_KIND_RECORD, NULL, job_members, JC_COUNT(job_members)};
static const struct jc_member names[] = {{.name = "job", .type = &job}};
static const struct jc_type scope = {JC_KIND_RECORD, NULL, names, JC_COUNT(names)};

static struct jc_reads reads;

static struct jc_expr_source source_of(const char *text)
{
    return (struct jc_expr_source){text, {"f", 1, 1}, true, &scope, .reads = &reads};
}

static const char *render(const char *text)
{
    return jc_template_render(arena, jc_template_compile(arena, source_of(text)), NULL, NULL,
                              JC_IN_WORDS)
        .text;
}

static void run_condition(struct jc_arena *own, void *text)
{
    jc_expr_evaluate(own, jc_expr_compile(own, source_of(text), &jc_flag_type), NULL, NULL);
}

static const char *const values[][2] = {
    {"1 + 2 * 3", "7"},
    {"(1 + 2) * 3", "9"},
    {"10 - 4 - 3", "3"},
    {"-2 * 3", "-6"},
    {"17 / 2", "8.5"},
    {"1 / 3", "0.33"},
    {"7 % 4", "3"},
    {"8 % 4", "0"},
    {"72h == 3d", "true"},
    {"90min + 30min", "2 hours"},
    {"1.5h", "90 minutes"},
    {"3d / 12h", "6"},
    {"2 * 4G", "8 GiB"},
    {"4GB / 8", "512 MiB"},
    {"job.time < unlimited", "true"},
    {"min(job.time, 10min)", "10 minutes"},
    {"max(job.cpus, 4)", "20"},
    {"job.cpus >= 20 and job.cpus <= 20", "true"},
    {"job.cpus > 20 or job.cpus < 20", "false"},
    {"not 1 == 2", "true"},
    {"true or false and false", "true"},
    {"'a' in [\"a\", 'b']", "true"},
    {"'gpu' in ['gpu-debug']", "false"},
    {"job.cpus not in [1, 2, job.cpus + 1]", "true"},
    {"1 in []", "false"},
    {"[1, 2] != [1, 2]", "false"},
    {"'big' if job.cpus > 8 else 'small'", "big"},
    {"1 if false else 2 if true else 3", "2"},
    {"job.secret and false", "false"},
    {"job.secret or true", "true"},
    {"job.secret and true", "unknown"},
    {"false or not job.secret", "unknown"},
    {"false and 1 / 0 > 1", "false"},
    {"ceil(17 / 8) + floor(1.9) + ceil(1.1 * 10)", "15"},
    {"57 <= 0.57 * 100 and 0.07 * 100 <= 7 and -57 == -0.57 * 100", "true"},
    {"floor(0.29 * 100) + floor(1 / 49 * 49)", "30"},
    {"sum([0.7, 0.2, 0.1]) == 1 and 0.57 * 100G == 57G", "true"},
    {"9007199254740990 + 1 == 9007199254740991 and 1 / 3000000 > 0", "true"},
    {"['a', 'b', 'c'] - ['b'] + ['d']", "a, c, d"},
    {"upper('a') + lower('ÉB') + text(4G)", "AÉb4G"},
    {"join(split('a,b;;c', ',;'), '|')", "a|b|c"},
    {"len('año') + len([1, 2]) + number('12')", "17"},
    {"[n * 2 for n in [1, 2, 3] if n != 2]", "2, 6"},
    {"[sum(a * b for b in [1, 2]) for a in [1, 10]]", "3, 30"},
    {"['for' if n > 1 else 'x' for n in [1, 2]]", "x, for"},
    {"any(n > job.cpus for n in [1, 30]) and not all(n > 1 for n in [1, 2])", "true"},
    {"first(t for t in [10min, 1h, 2h] if job.time <= t)", "1 hour"},
    {"first(n for n in [1] if n > 1, 7)", "7"},
    {"[n for n in [1] if job.secret]", "unknown"},
    {"'gpu-a100' like 'gpu-*' and 'é' like '?' and 'n7' like ['x', 'n[0-9]']", "true"},
    {"'gpu-a100' like 'gpu' or 'n7' like 'n[!0-9]' or '' like '?*'", "false"},
    {"'a100_80' matches 'a|a\\d+_\\d+' and 'ab' not matches 'a'", "true"},
    {"'abc\xffXYZ' matches '[a-z]+' or 'XYZ\xff"
     "abc' matches '[a-z]+' or 'abc\xc3' matches '[[:ascii:]]+'",
     "false"},
    {"'a\xffXYZ' not matches '.*XYZ' or 'caf\xe9' not matches '[^/]{4}'", "false"},
    {"'abc\n' matches '[a-z]+$' or 'abc\nXYZ' matches '(?m)^[a-z]+$' or 'a\n' like 'a'", "false"},
    {"'a\nXYZ' matches '.*XYZ' and 'a\nXYZ' like '*XYZ' and capture('a\n', '(a)$') == ''", "true"},
    {"capture('\xff/é\xfe/z', '/(.*)/') + capture('/x\xff/org/y', '^/org/(.*)')", "é\xfe"},
    {"len('\x80\x80\x80') + len('é\xa9\xc3')", "6"},
    {"'a\x80\x80' like '?' or '€' like '*[!x][!x]' or '\xc3' like '[é]'", "false"},
    {"'é' like '[!a-z]' and 'é' like '[à-ü]' and 'a\xff' like 'a?' and '-' like '[a-]'", "true"},
    {"split('è·é', '·é')", "è"},
    {"capture('/org/lab7/run', '/(lab\\d+)/') + capture('x', '^(y)')", "lab7"},
};

TEST_ROWS(an_expression_has_its_value, JC_COUNT(values))
{
    ck_assert_str_eq(render(jc_format(arena, "{%s}", values[row][0])), values[row][1]);
}

static const char *const mistakes[][2] = {
    {"job.time < 4G", "f:1:10: '<' cannot take a time and a size"},
    {"job.time < 60",
     "f:1:10: '<' cannot take a time and a number; a time has a unit, such as 90min or 72h"},
    {"job.time < 72:00:00", "f:1:12: in an expression a time has a unit, such as 90min, 72h or 3d"},
    {"job.time < 3x",
     "f:1:13: unknown unit in '3x'; a time takes min, h or d, and a size M, G or T"},
    {"job.cpu > 1", "f:1:5: unknown field 'cpu'; did you mean 'cpus'?"},
    {"cpus > 1", "f:1:1: unknown name 'cpus'; did you mean job.cpus, or the text \"cpus\"?"},
    {"'é' == gpu", "f:1:8: unknown name 'gpu'; a text goes in quotes"},
    {"job.cpus = 1", "f:1:10: write '==' for '='"},
    {"true && true", "f:1:6: write 'and' for '&&'"},
    {"job.cpus", "f:1:1: this is a number, where a condition is expected"},
    {"1 < job.cpus < 4", "f:1:14: join two comparisons with 'and'"},
    {"'a' in 'abc'", "f:1:5: 'in' cannot take a text and a text"},
    {"1 in [1, 2h]", "f:1:10: a list cannot mix a number and a time"},
    {"(true", "f:1:6: the expression ends where ')' is expected"},
    {"true true", "f:1:6: expected an operator, not 'true'"},
    {"'open", "f:1:1: this quote is never closed"},
    {"mni(1, 2) > 1", "f:1:1: unknown function 'mni'; did you mean 'min'?"},
    {"'a' matches '('", "f:1:13: bad pattern: missing closing parenthesis"},
    {"'a' matches lower('A')", "f:1:13: a pattern must be a text in quotes; 'like' takes any"},
    {"capture('a', 'a') == ''", "f:1:14: the pattern needs a group in ( ) to capture"},
    {"any(n for n in 3)", "f:1:16: 'for' takes a list or a table, not a number"},
    {"any(n > 1 for n in [1]) and n > 1", "f:1:29: unknown name 'n'; a text goes in quotes"},
    {"first(n for n in [1] if false) > 1", "nothing fits in 'first(n for n in [1] if false)'"},
    {"number('1x') > 1", "'1x' is not a whole number in 'number('1x')'"},
    {"'aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa!' matches '(a+)+'",
     "the pattern runs away in ''aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa!' matches '(a+)+''"},
    {"1 / (job.cpus - 20) > 1", "division by zero in '1 / (job.cpus - 20)'"},
    {"4000000000 * 4000000000 > 1", "overflow in '4000000000 * 4000000000'"},
};

TEST_ROWS(a_mistake_is_named_with_its_column, JC_COUNT(mistakes))
{
    ck_assert_str_eq(failure_of(run_condition, mistakes[row][0]), mistakes[row][1]);
}

static const char *const repeats[] = {"(", "not ", "-", "[", "1 + ", "1 if true else ", "min("};

TEST_ROWS(deep_nesting_is_refused, JC_COUNT(repeats))
{
    struct jc_buffer text = {.arena = arena};
    for (int i = 0; i < 4000; i++)
        jc_buffer_add(&text, repeats[row]);
    const char *error = failure_of(run_condition, jc_buffer_text(&text));
    assert_contains(error, "the expression is nested more than 200 deep");
}

/* Each does some work on a list, for each pair of that list's items. */
static const char *const inner_work[][2] = {
    {"any(c == '' for c in ", ")"},
    {"any(l != l for l in [", "])"},
    {"'' like ", ""},
};

TEST_ROWS(loops_within_loops_are_stopped, JC_COUNT(inner_work))
{
    struct jc_buffer list = {.arena = arena};
    for (int i = 0; i < 200; i++)
        jc_buffer_format(&list, "%s'%d?'", i ? "," : "[", i);
    jc_buffer_add(&list, "]");
    const char *text =
        jc_format(arena, "any(any(%s%s%s for b in %s) for a in %s)", inner_work[row][0], list.bytes,
                  inner_work[row][1], list.bytes, list.bytes);
    const char *error = failure_of(run_condition, text);
    assert_contains(error, "more than 1000000 steps");
}

TEST(a_template_spells_values_for_options_after_an_equals_sign)
{
    ck_assert_str_eq(render("{3d} is --time={3d}, {4G} is --mem={4G} {{x}}"),
                     "72 hours is --time=3-00:00:00, 4 GiB is --mem=4G {x}");
}

TEST(compiling_says_what_is_read)
{
    reads = (struct jc_reads){0};
    jc_expr_compile(arena, source_of("job.time > 1h and job.secret"), &jc_flag_type);
    ck_assert_uint_eq(reads.fields, 2);
    ck_assert_uint_eq(reads.needs, 4);
}

TEST(what_replay_needs_is_noted_however_a_field_is_reached_and_never_from_a_text)
{
    reads = (struct jc_reads){0};
    jc_expr_compile(arena, source_of("first([job]).cpus > len('job.time')"), &jc_flag_type);
    ck_assert(reads.recorded == 1);
}
