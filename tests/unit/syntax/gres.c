/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "lib/syntax/gres.h"
#include "tests/unit/support.h"

static const char *const job_lists[][2] = {
    {NULL, NULL},
    {",", NULL},
    {"gpu", "gpu:1"},
    {"gpu:K20", "gpu:K20:1"},
    {"gpu:K20:2,,mic:3", "gpu:K20:2,mic:3"},
    {"gpu:K20=2", "gpu:K20:2"},
    {"gpu:1g.5gb", "gpu:1g.5gb:1"},
    {"gpu:2080:2", "gpu:2080:2"},
    {"gpu:1,mic,gpu:3", "gpu:3,mic:1"},
    {"gpu:1,gpu:K20:2", "gpu:1,gpu:K20:2"},
    {"gpu:0", NULL},
    {"gpu:2,gpu:0", "gpu:2"},
    {"a:2k,b:2KB,c:1MiB,d:1g", "a:2048,b:2000,c:1048576,d:1073741824"},
    {"disk:99999999p", "disk:9223372036854775807"},
};

TEST_ROWS(a_job_list_is_read_as_slurm_reads_it, JC_COUNT(job_lists))
{
    struct jc_gres_list list;
    ck_assert_pstr_eq(jc_gres_parse(arena, job_lists[row][0], &list), NULL);
    ck_assert_pstr_eq(jc_gres_spell(arena, list), job_lists[row][1]);
}

static const char *const mistakes[][2] = {
    {"gpu:", "expected NAME, NAME:COUNT or NAME:TYPE:COUNT"},
    {"gpu::1", "expected NAME, NAME:COUNT or NAME:TYPE:COUNT"},
    {":1", "expected NAME, NAME:COUNT or NAME:TYPE:COUNT"},
    {"a:b:c:d:1", "expected NAME, NAME:COUNT or NAME:TYPE:COUNT"},
    {"mic,gpu:K20:two", "expected NAME:TYPE:COUNT, where COUNT is a whole number"},
    {"gpu:2:K20", "expected NAME:TYPE:COUNT, where COUNT is a whole number"},
    {"gpu:K20:-1", "expected NAME:TYPE:COUNT, where COUNT is a whole number"},
};

TEST_ROWS(a_bad_gres_list_is_explained, JC_COUNT(mistakes))
{
    struct jc_gres_list list;
    ck_assert_pstr_eq(jc_gres_parse(arena, mistakes[row][0], &list), mistakes[row][1]);
    ck_assert_uint_eq(list.count, 0);
}

TEST(an_endless_gres_list_is_refused)
{
    struct jc_buffer text = {.arena = arena};
    struct jc_gres_list list;
    for (int i = 0; i <= 1024; i++)
        jc_buffer_format(&text, "g%d,", i);
    ck_assert_pstr_eq(jc_gres_parse(arena, text.bytes, &list), "it has more than 1024 entries");
}

static const char *const node_lists[][2] = {
    {NULL, NULL},
    {"(null)", NULL},
    {"gpu:a100:2(S:0,2),gpu:a100:2(S:1),mic", "gpu:a100:4,mic:1"},
    {"bandwidth:lustre:no_consume:4G", "bandwidth:lustre:no_consume:4294967296"},
    {"fast:no_consume", "fast:no_consume:1"},
};

TEST_ROWS(a_node_list_adds_up_and_drops_sockets, JC_COUNT(node_lists))
{
    struct jc_gres_list list;
    ck_assert_pstr_eq(jc_gres_parse_node(arena, node_lists[row][0], &list), NULL);
    ck_assert_pstr_eq(jc_gres_spell(arena, list), node_lists[row][1]);
}

TEST(gres_are_counted_by_type_or_all_together)
{
    struct jc_gres_list list;
    jc_gres_parse_node(arena, "gpu:K20:2,gpu:T4:3,mic:4", &list);
    ck_assert_int_eq(jc_gres_count(list, "gpu", NULL), 5);
    ck_assert_int_eq(jc_gres_count(list, "gpu", "T4"), 3);
    ck_assert_int_eq(jc_gres_count(list, "gpu", "t4"), 0);
    ck_assert_int_eq(jc_gres_count(list, "fpga", NULL), 0);
}

static const char *const tres_strings[][2] = {
    {NULL, NULL},
    {"cpu=4", NULL},
    {"gres:gpu:K20:2,gres:mic", "gpu:K20:2,mic"},
    {"cpu=4,gres/gpu:a100=2,license/x=1", "gpu:a100:2"},
    {"gpu:1,gres:,xgres:mic:2", "mic:2"},
    {"gres:progress:2", "progress:2"},
};

TEST_ROWS(gres_are_picked_from_the_tres_of_any_release, JC_COUNT(tres_strings))
{
    ck_assert_pstr_eq(jc_gres_from_tres(arena, tres_strings[row][0]), tres_strings[row][1]);
}
