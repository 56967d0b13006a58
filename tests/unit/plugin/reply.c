/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "plugin/reply.h"

#include "tests/unit/support.h"

static struct jc_finding findings[] = {
    {"a", .level = JC_ERROR, .message = "Too long.", .hint = "Ask for less."},
    {"b", .level = JC_ERROR, .message = "Too wide."},
    {"c", .level = JC_AUDIT, .message = "Watched."},
    {"d", .level = JC_NOTE, .message = "Moved.", .hint = "Name a partition."},
};

static const struct jc_verdict refusal = {.findings = findings, .finding_count = 3};

TEST(a_refusal_shows_each_rule_with_its_hint_and_then_the_help)
{
    ck_assert_str_eq(jc_reply_text(arena, &refusal, "https://hpc.example.org"),
                     "[a] Too long.\n  Ask for less.\n[b] Too wide.\nSee https://hpc.example.org");
}

TEST(a_rewrite_is_one_line_and_an_audit_hit_none)
{
    struct jc_verdict verdict = {.accepted = true, .findings = findings + 2, .finding_count = 2};
    ck_assert_str_eq(jc_reply_text(arena, &verdict, "help"), "[d] Moved. Name a partition.");
    verdict.finding_count = 1;
    ck_assert_ptr_null(jc_reply_text(arena, &verdict, "help"));
}

TEST(a_refusal_is_one_line_of_the_log_with_the_users_text_last)
{
    struct jc_strings lines =
        jc_reply_log(arena, &refusal, (struct jc_subject){1000, 7, "x\ny"}, "refused");
    ck_assert_str_eq(jc_join(arena, lines, "|"),
                     "audit uid=1000 job=7 [c] Watched. name=x\\ny|"
                     "refused uid=1000 job=7 [a] Too long. [b] Too wide. name=x\\ny");
}
