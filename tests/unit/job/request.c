/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "lib/job/request.h"
#include "tests/unit/support.h"

TEST_ROWS(each_field_is_named_set_and_compared_on_its_own, JC_FIELD_COUNT)
{
    enum jc_field field = (enum jc_field)row;
    bool is_text = jc_field_table[field].type == JC_FIELD_TYPE_TEXT;
    struct jc_request request = jc_empty_request;
    ck_assert_int_eq(jc_field_named(jc_field_table[field].name), field);
    ck_assert_ptr_null(jc_request_option(arena, &request, field));

    jc_request_set(&request, field, is_text ? JC_TEXT_VALUE("") : JC_NUMBER_VALUE(0));
    ck_assert_uint_eq(jc_request_given(&request), JC_FIELD_BIT(field));
    ck_assert_uint_eq(jc_request_compare(&request, &jc_empty_request), JC_FIELD_BIT(field));

    jc_request_set(&request, field, JC_NO_VALUE);
    ck_assert_uint_eq(jc_request_given(&request), 0);
}

TEST(a_loop_over_a_set_visits_just_its_fields)
{
    static const jc_fields sets[] = {0, JC_BIT(TIME), JC_SIZE_FIELDS, ~(jc_fields)0};
    JC_EACH (set, sets, JC_COUNT(sets)) {
        jc_fields visited = 0;
        JC_EACH_FIELD (field, *set)
            visited += JC_FIELD_BIT(field);
        ck_assert_uint_eq(visited, *set & (JC_FIELD_BIT(JC_FIELD_COUNT) - 1));
    }
}

TEST(an_unknown_name_is_no_field)
{
    ck_assert_int_eq(jc_field_named("walltime"), JC_NO_FIELD);
}

TEST(texts_are_compared_by_content)
{
    struct jc_request a = jc_empty_request;
    struct jc_request b = jc_empty_request;
    a.name = "job";
    b.name = jc_copy(arena, "job");
    ck_assert_uint_eq(jc_request_compare(&a, &b), 0);
}

TEST(the_size_fields_hold_nodes_memory_and_gres_but_not_time_or_name)
{
    jc_fields inside = JC_FIELDS_IN(JC_NODES | JC_MEMORY | JC_GRES) | JC_BIT(SHARING);
    ck_assert_uint_eq(JC_SIZE_FIELDS & inside, inside);
    ck_assert_uint_eq(JC_SIZE_FIELDS & (JC_BIT(TIME) | JC_BIT(NAME) | JC_BIT(HOLD)), 0);
}

static const struct {
    enum jc_field field;
    struct jc_field_value value;
    const char *option;
} options[] = {
    {JC_FIELD_TIME, {4320, NULL}, "--time=3-00:00:00"},
    {JC_FIELD_MEM, {4096, NULL}, "--mem=4G"},
    {JC_FIELD_NTASKS, {8, NULL}, "--ntasks=8"},
    {JC_FIELD_MIN_NODES, {2, NULL}, "--nodes=2"},
    {JC_FIELD_MAX_NODES, {2, NULL}, "--nodes=1-2"},
    {JC_FIELD_MAX_NODES, {1, NULL}, "--nodes=1"},
    {JC_FIELD_HOLD, {1, NULL}, "--hold"},
    {JC_FIELD_HOLD, {0, NULL}, NULL},
    {JC_FIELD_REQUEUE, {0, NULL}, "--no-requeue"},
    {JC_FIELD_ENFORCE_BINDING, {1, NULL}, "--gres-flags=enforce-binding"},
    {JC_FIELD_SHARING, {JC_UNSET, "exclusive"}, "--exclusive"},
    {JC_FIELD_SHARING, {JC_UNSET, "user"}, "--exclusive=user"},
    {JC_FIELD_GRES, {JC_UNSET, "gpu:T4:1"}, "--gres=gpu:T4:1"},
    {JC_FIELD_GRES_PER_JOB, {JC_UNSET, "gpu:T4:1,gpu"}, "--gpus=T4:1,1"},
    {JC_FIELD_CONSTRAINT, {JC_UNSET, "a|b"}, "--constraint='a|b'"},
    {JC_FIELD_NAME, {JC_UNSET, "it's $HOME"}, "--job-name='it'\\''s $HOME'"},
    {JC_FIELD_NAME, {JC_UNSET, ""}, "--job-name=''"},
    {JC_FIELD_ADMIN_COMMENT, {JC_UNSET, "x"}, NULL},
};

TEST_ROWS(a_field_is_spelt_as_the_option_that_a_user_would_type, JC_COUNT(options))
{
    struct jc_request request = jc_empty_request;
    jc_request_set(&request, options[row].field, options[row].value);
    ck_assert_pstr_eq(jc_request_option(arena, &request, options[row].field), options[row].option);
}
