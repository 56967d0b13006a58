/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "lib/syntax/features_edit.h"

#include "lib/syntax/scan.h"

enum {
    /* Every subset of an added term's names is tried, to learn whether it is already required. */
    MOST_NAMES_TO_TRY = 8
};

static void spell_terms(struct jc_buffer *text, const struct jc_features *group)
{
    JC_EACH (term, group->terms, group->term_count) {
        if (term != group->terms)
            jc_buffer_add(text, term->or_else ? "|" : "&");
        if (term->name) {
            jc_buffer_add(text, term->name);
        } else {
            jc_buffer_add(text, term->bracketed ? "[" : "(");
            spell_terms(text, term);
            jc_buffer_add(text, term->bracketed ? "]" : ")");
        }
        if (term->nodes) {
            jc_buffer_add(text, "*");
            jc_buffer_add_number(text, term->nodes, 0);
        }
    }
}

const char *jc_features_spell(struct jc_arena *arena, const struct jc_features *features)
{
    struct jc_buffer text = {.arena = arena};
    spell_terms(&text, features);
    return jc_buffer_text(&text);
}

static struct jc_features unwrapped(struct jc_features group)
{
    if (group.term_count != 1)
        return group;
    struct jc_features only = group.terms[0];
    only.or_else = group.or_else;
    only.nodes = group.nodes ? group.nodes : only.nodes;
    return only;
}

bool jc_features_remove(struct jc_features *features, struct jc_strings names)
{
    size_t kept = 0;
    bool changed = false;
    JC_EACH (term, features->terms, features->term_count) {
        bool named = term->name && jc_strings_contain(names, term->name);
        bool shrunk = jc_features_remove(term, names);
        changed = changed || named || shrunk;
        if (named || (shrunk && !term->term_count))
            continue;
        features->terms[kept++] = shrunk ? unwrapped(*term) : *term;
    }
    features->term_count = kept;
    if (kept)
        features->terms[0].or_else = false;
    return changed;
}

static bool has_or(const struct jc_features *group)
{
    JC_EACH (term, group->terms, group->term_count)
        if (term->or_else)
            return true;
    return false;
}

/* Whether the group has only names without counts, so that it may stand in parentheses. */
static bool is_flat(const struct jc_features *group)
{
    JC_EACH (term, group->terms, group->term_count)
        if (!term->name || term->nodes)
            return false;
    return true;
}

/* Whether the group is a list of alternatives, such as "a|(b&c)". */
static bool is_alternatives(const struct jc_features *group)
{
    JC_EACH (term, group->terms, group->term_count)
        if ((term != group->terms && !term->or_else) || term->nodes || term->bracketed ||
            has_or(term) || !is_flat(term))
            return false;
    return true;
}

/* False if there is a count or a bracket, which say more than what each node must have. */
static bool collect_names(struct jc_arena *arena, const struct jc_features *term,
                          struct jc_strings *names)
{
    if (term->name)
        jc_strings_add_once(arena, names, term->name);
    JC_EACH (inner, term->terms, term->term_count)
        if (!collect_names(arena, inner, names))
            return false;
    return !term->nodes && !term->bracketed;
}

/* Whether the job may get a node that has every feature but `lacking`. */
static bool allows(const struct jc_features *term, struct jc_strings lacking)
{
    if (term->nodes)
        return true;
    if (term->name)
        return !jc_strings_contain(lacking, term->name);
    bool allowed = true;
    JC_EACH (inner, term->terms, term->term_count)
        allowed =
            inner->or_else ? allowed || allows(inner, lacking) : allowed && allows(inner, lacking);
    return allowed;
}

static bool same_term(const struct jc_features *a, const struct jc_features *b)
{
    if (!jc_equal(a->name, b->name) || a->nodes != b->nodes || a->bracketed != b->bracketed ||
        a->term_count != b->term_count)
        return false;
    for (size_t i = 0; i < a->term_count; i++)
        if (a->terms[i].or_else != b->terms[i].or_else || !same_term(&a->terms[i], &b->terms[i]))
            return false;
    return true;
}

/* Operators apply from left to right, so every term after the last `|` is required. */
static bool holds_term(const struct jc_features *features, const struct jc_features *wanted)
{
    bool held = false;
    JC_EACH (term, features->terms, features->term_count)
        held = !term->or_else && (held || same_term(term, wanted));
    return held || same_term(features, wanted);
}

static bool requires_term(struct jc_arena *arena, const struct jc_features *features,
                          const struct jc_features *wanted)
{
    struct jc_strings names = {0};
    if (!collect_names(arena, wanted, &names) || names.count > MOST_NAMES_TO_TRY)
        return holds_term(features, wanted);
    for (size_t subset = 1; subset < (size_t)1 << names.count; subset++) {
        const char *chosen[MOST_NAMES_TO_TRY];
        struct jc_strings lacking = {chosen, 0};
        for (size_t i = 0; i < names.count; i++)
            if (subset >> i & 1U)
                chosen[lacking.count++] = names.items[i];
        if (!allows(wanted, lacking) && allows(features, lacking))
            return false;
    }
    return true;
}

static void push(struct jc_arena *arena, struct jc_features *group, struct jc_features term,
                 bool or_else)
{
    term.or_else = or_else && group->term_count;
    *JC_APPEND(arena, group->terms, group->term_count) = term;
}

/* Adds a name, or a group's own terms. */
static void splice(struct jc_arena *arena, struct jc_features *group,
                   const struct jc_features *source)
{
    if (source->name)
        push(arena, group, *source, false);
    JC_EACH (term, source->terms, source->term_count)
        push(arena, group, *term, term->or_else);
}

static struct jc_features wrapped(struct jc_arena *arena, struct jc_features features)
{
    struct jc_features group = {0};
    push(arena, &group, features, false);
    return group;
}

/* The expression as terms joined by `&`. */
static struct jc_features as_operand(struct jc_arena *arena, struct jc_features features)
{
    return has_or(&features) ? wrapped(arena, features) : features;
}

/* Joins two lists of alternatives with "and": "a|b" and "c|d" give "(a&c)|(a&d)|(b&c)|(b&d)". */
static struct jc_features distribute(struct jc_arena *arena, struct jc_features left,
                                     struct jc_features right)
{
    struct jc_features result = {0};
    JC_EACH (a, left.terms, left.term_count) {
        JC_EACH (b, right.terms, right.term_count) {
            struct jc_features pair = {0};
            splice(arena, &pair, a);
            splice(arena, &pair, b);
            push(arena, &result, pair, true);
        }
    }
    return result;
}

static struct jc_features both(struct jc_arena *arena, struct jc_features added,
                               struct jc_features own)
{
    bool added_stands = !has_or(&added) || is_flat(&added);
    bool own_stands = !has_or(&own) || is_flat(&own);
    struct jc_features left = has_or(&added) ? added : wrapped(arena, added);
    struct jc_features right = has_or(&own) ? own : wrapped(arena, own);
    if (!(added_stands && own_stands) && is_alternatives(&left) && is_alternatives(&right))
        return distribute(arena, left, right);

    /* An operand that cannot be put in parentheses goes first. Operators apply from left to right,
     * so it needs none there. */
    struct jc_features first = own_stands ? added : own;
    struct jc_features second = as_operand(arena, own_stands ? own : added);
    struct jc_features result = {0};
    if (added_stands && own_stands)
        first = as_operand(arena, first);
    splice(arena, &result, &first);
    splice(arena, &result, &second);
    return result;
}

bool jc_features_add(struct jc_arena *arena, struct jc_features *features, struct jc_features added)
{
    struct jc_features missing = {0};
    struct jc_features parts = as_operand(arena, added);
    JC_EACH (part, parts.terms, parts.term_count)
        if (!requires_term(arena, features, part))
            push(arena, &missing, *part, false);
    if (!missing.term_count)
        return false;
    if (has_or(&added))
        missing = added;
    *features = features->term_count ? both(arena, missing, *features) : missing;
    return true;
}
