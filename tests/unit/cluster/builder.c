/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "lib/cluster/builder.h"
#include "lib/cluster/keys.h"
#include "lib/syntax/hostlist.h"
#include "tests/unit/support.h"

static const struct jc_hardware small = {.cpus = 4, .memory = 1000};
static const struct jc_hardware large = {.cpus = 64, .memory = 1000};

static struct jc_strings names_in(const char *hostlist)
{
    struct jc_strings names;
    ck_assert_pstr_eq(jc_hostlist_expand(arena, hostlist, &names), NULL);
    return names;
}

static void add_nodes(struct jc_cluster_builder *builder, const char *hostlist,
                      const struct jc_hardware *hardware)
{
    struct jc_strings names = names_in(hostlist);
    JC_EACH (name, names.items, names.count)
        ck_assert(jc_cluster_add_node(builder, *name, hardware));
}

static const char *add_partition(struct jc_cluster_builder *builder, const char *name,
                                 const char *hostlist)
{
    struct jc_partition partition = jc_default_partition;
    partition.name = name;
    return jc_cluster_add_partition(builder, &partition, names_in(hostlist));
}

static const char *kinds_of(const struct jc_cluster *cluster, const char *name)
{
    const struct jc_partition *partition = jc_cluster_partition(cluster, name);
    struct jc_strings kinds = {0};
    JC_EACH (kind, partition->kinds, partition->kind_count)
        jc_strings_add(arena, &kinds, jc_join(arena, (*kind)->names, ","));
    return jc_join(arena, kinds, " ");
}

TEST(nodes_are_grouped_by_hardware_and_partitions_whatever_their_order)
{
    struct jc_cluster_builder *builder = jc_cluster_begin(arena, &jc_default_settings);
    add_nodes(builder, "n10,n5,n2,n3,spare", &small);
    add_nodes(builder, "n4,n1", &large);
    add_partition(builder, "all", "n[1-5,10]");
    add_partition(builder, "some", "n5,n3,n3");
    add_partition(builder, "none", "");
    const struct jc_cluster *cluster = jc_cluster_finish(builder);

    ck_assert_uint_eq(cluster->kind_count, 4);
    ck_assert_str_eq(kinds_of(cluster, "all"), "n1,n4 n2,n10 n3,n5");
    ck_assert_str_eq(kinds_of(cluster, "some"), "n3,n5");
    ck_assert_str_eq(kinds_of(cluster, "none"), "");
    ck_assert_int_eq(jc_cluster_partition(cluster, "all")->node_count, 6);
    ck_assert_int_eq(jc_cluster_partition(cluster, "some")->node_count, 2);
    ck_assert_ptr_eq(jc_cluster_node(cluster, "spare"), &cluster->kinds[3]);
    ck_assert_ptr_null(jc_cluster_node(cluster, "n6"));
    ck_assert_ptr_null(cluster->default_partition);
}

TEST(every_fact_of_the_hardware_tells_kinds_apart)
{
    struct jc_cluster_builder *builder = jc_cluster_begin(arena, &jc_default_settings);
    add_nodes(builder, "plain", &small);
    JC_EACH (key, jc_hardware_keys.keys, jc_hardware_keys.count) {
        struct jc_hardware other = small;
        void *member = (char *)&other + key->offset;
        if (key->type == JC_KEY_NAMES)
            *(struct jc_strings *)member = jc_split(arena, "ssd", ",");
        else if (key->type == JC_KEY_GRES)
            jc_gres_parse_node(arena, "gpu", member);
        else
            *(char *)member ^= 1;
        add_nodes(builder, key->name, &other);
    }
    ck_assert_uint_eq(jc_cluster_finish(builder)->kind_count, jc_hardware_keys.count + 1);
}

TEST(a_repeated_or_unknown_node_is_reported_and_changes_nothing)
{
    struct jc_cluster_builder *builder = jc_cluster_begin(arena, &jc_default_settings);
    add_nodes(builder, "n[1-2]", &small);
    ck_assert(!jc_cluster_add_node(builder, "n1", &large));
    ck_assert_pstr_eq(add_partition(builder, "p", "n1,n3"), "n3");
    const struct jc_cluster *cluster = jc_cluster_finish(builder);
    ck_assert_uint_eq(cluster->kind_count, 1);
    ck_assert_uint_eq(cluster->partition_count, 0);
}

TEST(what_is_passed_in_is_copied)
{
    char text[] = "abc";
    struct jc_strings list = {(const char *[]){text}, 1};
    struct jc_hardware hardware = {.features = list,
                                   .gres = {&(struct jc_gres){text, text, 1, false}, 1}};
    struct jc_partition partition = {.name = text, .allow_groups = list, .qos = text};
    struct jc_cluster_builder *builder = jc_cluster_begin(arena, &jc_default_settings);
    jc_cluster_add_node(builder, text, &hardware);
    jc_cluster_add_partition(builder, &partition, list);
    text[0] = 'x';

    const struct jc_cluster *cluster = jc_cluster_finish(builder);
    ck_assert_str_eq(kinds_of(cluster, "abc"), "abc");
    ck_assert_str_eq(cluster->kinds->hardware.features.items[0], "abc");
    ck_assert_str_eq(jc_gres_spell(arena, cluster->kinds->hardware.gres), "abc:abc:1");
    ck_assert_str_eq(cluster->partitions->allow_groups.items[0], "abc");
    ck_assert_str_eq(cluster->partitions->qos, "abc");
}

TEST(a_large_cluster_comes_down_to_a_few_kinds)
{
    struct jc_cluster_builder *builder = jc_cluster_begin(arena, &jc_default_settings);
    add_nodes(builder, "n[1-40000]", &small);
    add_nodes(builder, "n[40001-50000]", &large);
    add_partition(builder, "all", "n[1-50000]");
    add_partition(builder, "middle", "n[30001-45000]");
    const struct jc_cluster *cluster = jc_cluster_finish(builder);
    ck_assert_uint_eq(cluster->kind_count, 4);
    ck_assert_str_eq(jc_hostlist_compress(arena, cluster->kinds[2].names), "n[40001-45000]");
}
