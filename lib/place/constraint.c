/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Follows valid_feature_counts, and _valid_features for the choices in brackets. A name that no
 * node has is refused in _valid_node_feature. All three are in 22.05 to 26.05. */
#include "lib/place/constraint.h"

#include <string.h>

struct reader {
    struct jc_arena *arena;
    size_t words;
    struct jc_map kinds_by_name; /* of each feature in the constraint */
};

static uint64_t *new_set(const struct reader *reader, bool full)
{
    uint64_t *set = JC_NEW_ARRAY(reader->arena, uint64_t, reader->words);
    return full ? memset(set, UINT8_MAX, reader->words * sizeof *set) : set;
}

static bool note_name(const struct jc_features *term, void *context)
{
    struct reader *reader = context;
    if (term->name)
        jc_map_put(reader->arena, &reader->kinds_by_name, term->name, new_set(reader, false));
    return false;
}

static void find_names(struct reader *reader, const struct jc_cluster *cluster,
                       const struct jc_features *features)
{
    jc_features_find(features, note_name, reader);
    for (size_t i = 0; reader->kinds_by_name.count && i < cluster->kind_count; i++) {
        struct jc_strings offered = cluster->kinds[i].hardware.features;
        JC_EACH (name, offered.items, offered.count) {
            uint64_t *set = (uint64_t *)jc_map_get(&reader->kinds_by_name, *name);
            if (set)
                jc_set_add(set, i);
        }
    }
}

static bool is_unknown(const struct jc_features *term, void *context)
{
    const struct reader *reader = context;
    if (!term->name)
        return false;
    const uint64_t *set = jc_map_get(&reader->kinds_by_name, term->name);
    JC_EACH (word, set, reader->words)
        if (*word)
            return false;
    return true;
}

/* jc_features_match() for all kinds at once. `chosen` stands for the brackets of "[a|b]". */
static const uint64_t *select_kinds(const struct reader *reader, const struct jc_features *group,
                                    const uint64_t *chosen)
{
    if (group->name)
        return jc_map_get(&reader->kinds_by_name, group->name);
    if (group->is_choice)
        return chosen;
    uint64_t *set = new_set(reader, true);
    JC_EACH (term, group->terms, group->term_count) {
        const uint64_t *has = select_kinds(reader, term, chosen);
        for (size_t i = 0; i < reader->words; i++)
            set[i] = term->or_else ? set[i] | has[i] : set[i] & has[i];
    }
    return set;
}

static void add_choice(const struct reader *reader, struct jc_constraint *constraint,
                       const uint64_t *set)
{
    JC_EACH (known, constraint->choices, constraint->choice_count)
        if (**known == *set && memcmp(*known, set, reader->words * sizeof *set) == 0)
            return;
    *JC_APPEND(reader->arena, constraint->choices, constraint->choice_count) = set;
}

/* Evaluates the terms around the brackets only twice, and not once for each choice. With the
 * brackets taken as false, that gives the kinds that always match. With them taken as true, it
 * gives the kinds that match if they are in the choice. */
static void read_choices(const struct reader *reader, const struct jc_features *features,
                         const struct jc_features *brackets, struct jc_constraint *constraint)
{
    const uint64_t *always = select_kinds(reader, features, new_set(reader, false));
    const uint64_t *if_chosen = select_kinds(reader, features, new_set(reader, true));
    uint64_t *any = new_set(reader, false);
    JC_EACH (term, brackets->terms, brackets->term_count) {
        const uint64_t *chosen = select_kinds(reader, term, NULL);
        uint64_t *set = new_set(reader, false);
        for (size_t i = 0; i < reader->words; i++) {
            set[i] = always[i] | (if_chosen[i] & chosen[i]);
            any[i] |= set[i];
        }
        add_choice(reader, constraint, set);
    }
    constraint->any = any;
}

static bool is_choice(const struct jc_features *term, void *context)
{
    (void)context;
    return term->is_choice;
}

/* As in "a&&b" or "(a|)". Slurm forgives only an operator at the very end. */
static const struct jc_features *find_missing_name(struct jc_arena *arena, const char *text)
{
    for (size_t i = 0; text && text[i] && i < JC_FEATURES_MAX_LENGTH; i++) {
        if (strchr("&|*)]", text[i]) && (i == 0 || strchr("&|([", text[i - 1]))) {
            struct jc_features *term = JC_NEW(arena, struct jc_features);
            *term = (struct jc_features){.name = "", .offset = i};
            return term;
        }
    }
    return NULL;
}

struct jc_constraint jc_constraint_read(struct jc_arena *arena, const struct jc_cluster *cluster,
                                        const struct jc_demand *demand)
{
    struct reader reader = {.arena = arena, .words = jc_set_words(cluster)};
    find_names(&reader, cluster, &demand->all_features);
    struct jc_constraint constraint = {
        .unknown = jc_features_find(&demand->all_features, is_unknown, &reader)};
    if (!demand->all_features.term_count)
        constraint.unknown = find_missing_name(arena, demand->request->constraint);
    for (size_t i = 0; i < demand->counted_count; i++) {
        const struct jc_features *term = demand->counted[i];
        constraint.counted[i] =
            term->bracketed ? new_set(&reader, true) : select_kinds(&reader, term, NULL);
    }
    const struct jc_features *brackets = jc_features_find(&demand->features, is_choice, NULL);
    if (brackets) {
        read_choices(&reader, &demand->features, brackets, &constraint);
    } else {
        constraint.any = select_kinds(&reader, &demand->features, NULL);
        add_choice(&reader, &constraint, constraint.any);
    }
    return constraint;
}
