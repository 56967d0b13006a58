/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Text data files as people save them, exemptions, and the paths that rules see. */
#include <stdio.h>

#include "tests/unit/judging.h"

static void close_file(void *file)
{
    (void)fclose(file);
}

/* Its one rule refuses every job, and shows the list. */
static const struct jc_policy *policy_listing(const char *text)
{
    FILE *file = tmpfile();
    jc_arena_defer(arena, close_file, file);
    ck_assert_int_ge(fputs(text, file), 0);
    ck_assert_int_eq(fflush(file), 0);
    return policy_of(
        jc_format(arena,
                  "data: {banned: /dev/fd/%d}\n"
                  "checks: {id: a, require: false, message: \"<{join(banned, '|')}>\"}",
                  fileno(file)));
}

static const char *entries_of(const struct jc_policy *policy)
{
    struct jc_facts facts = facts_of(policy);
    return jc_evaluate(arena, policy, &facts, request_of(""))->findings[0].message;
}

static const char *const alike[] = {
    "ann\nbob\n",
    "\uFEFFann\r\n\r\nbob # since May, 'for now'",
    "ann\n\uFEFFbob\n",
    "ann\uFEFFbob\n",
    "\u00A0ann\u00A0\n\u200Bbob\u202F# left\n",
    "ann\xa0\nbob\n\x1a",
    "ann,\nbob,,\n,,\n",
    "ann, bob",
    "ann;bob",
    "ann\tbob",
    "\"ann\",'bob'\n\"\"\n",
    "“ann”\n‘bob’ # quoted\n",
    "- ann\n  -\u00A0\"bob\"\n",
};

TEST_ROWS(another_spelling_is_the_same_list, JC_COUNT(alike))
{
    const struct jc_policy *policy = policy_listing(alike[row]);
    ck_assert_str_eq(entries_of(policy), "<ann|bob>");
    ck_assert_uint_eq(policy->warning_count, 0);
}

TEST(paths_globs_and_quoted_texts_stay_whole)
{
    const struct jc_policy *policy = policy_listing("/a/b,\nn[0-9]*\n-x\nzoë\n\"a, b #1\"\n");
    ck_assert_str_eq(entries_of(policy), "</a/b|n[0-9]*|-x|zoë|a, b #1>");
    ck_assert_uint_eq(policy->warning_count, 0);
}

static const char *const doubtful[] = {"ann bob", "ann, left in May", "\"ann", "[ann,bob]", "/a,b"};

TEST_ROWS(a_doubtful_line_is_one_entry_with_a_warning, JC_COUNT(doubtful))
{
    const struct jc_policy *policy = policy_listing(jc_format(arena, "#\r\n\n%s\n", doubtful[row]));
    ck_assert_str_eq(entries_of(policy), jc_format(arena, "<%s>", doubtful[row]));
    ck_assert_uint_eq(policy->warning_count, 1);
    ck_assert_int_eq(policy->warnings[0].at.line, 3);
    assert_contains(policy->warnings[0].message, "is read as one entry");
}

TEST(an_emptied_file_loads_with_a_warning)
{
    const struct jc_policy *policy = policy_listing("# nobody\n");
    ck_assert_str_eq(entries_of(policy), "<>");
    ck_assert_uint_eq(policy->warning_count, 1);
    assert_contains(policy->warnings[0].message, "'banned' is empty");
}

TEST(an_exempted_account_or_qos_may_be_written_in_any_case)
{
    const char *rules = "except: {accounts: Physics}\n"
                        "checks: {id: a, require: false, except: {qos: LONG*}}";
    ck_assert(judge(rules, "-A physics -q x")->accepted);
    ck_assert(judge(rules, "-A PHYSICS -q x")->accepted);
    ck_assert(judge(rules, "-A art -q longer")->accepted);
    ck_assert(!judge(rules, "-A art -q x")->accepted);
}

TEST(rules_see_a_tidy_path_and_the_job_keeps_its_own)
{
    const char *rules = "checks: {id: a, require: job.work_dir like '/project/*'}";
    assert_contains(findings_of(judge(rules, "-D /project/../home")), "job.work_dir is /home");
    ck_assert(!judge_update(rules, "-D /project/a", "-D /project/a/../..")->accepted);
    const struct jc_verdict *verdict = judge(rules, "-D //home/../project/./a/");
    ck_assert(verdict->accepted);
    ck_assert_str_eq(verdict->request.work_dir, "//home/../project/./a/");
}
