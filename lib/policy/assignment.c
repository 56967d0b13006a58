/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "lib/policy/assignment.h"

#include <inttypes.h>
#include <string.h>

#include "lib/base/nearest.h"
#include "lib/job/items.h"
#include "lib/judge/scope.h"

/* The names that `job.` has for what a request stores otherwise. */
static const struct jc_assignment aliases[] = {
    {"nodes", JC_FIELD_MAX_NODES, JC_NODE_FIELDS, .type = &jc_number_type},
    {"tasks", JC_FIELD_NTASKS, JC_BIT(NTASKS), .type = &jc_number_type},
    {"exclusive", JC_FIELD_SHARING, JC_BIT(SHARING), .type = &jc_flag_type},
};

/* Each is a set of options that say one thing in different ways. */
static const jc_fields rival_groups[] = {JC_MEMORY_FIELDS, JC_CPU_FIELDS, JC_GRES_FIELDS,
                                         JC_BIT(NTASKS) | JC_BIT(NTASKS_PER_GPU)};

/* Slurm keeps these in 16 bits, and the two highest values mean unset and unlimited. */
#define NARROW_FIELDS                                                                              \
    (JC_CPU_FIELDS | JC_BIT(NTASKS_PER_NODE) | JC_BIT(NTASKS_PER_SOCKET) |                         \
     JC_BIT(NTASKS_PER_CORE) | JC_BIT(SOCKETS_PER_NODE) | JC_BIT(CORES_PER_SOCKET) |               \
     JC_BIT(THREADS_PER_CORE))

static struct jc_assignment find_target(struct jc_loader *loader, const struct jc_yaml *key)
{
    struct jc_arena *arena = loader->arena;
    struct jc_strings names = {0};
    JC_EACH (alias, aliases, JC_COUNT(aliases)) {
        if (jc_equal(alias->name, key->text))
            return *alias;
        jc_strings_add(arena, &names, alias->name);
    }
    enum jc_field field = jc_field_named(key->text);
    if (field != JC_NO_FIELD && (jc_field_table[field].groups & JC_WRITABLE))
        return (struct jc_assignment){key->text, field, JC_FIELD_BIT(field),
                                      .type = jc_field_value_type(field)};
    if (field != JC_NO_FIELD || jc_find_member(jc_loader_record(loader, "job"), key->text))
        jc_fail(arena, key->at, "a rule can read '%s' but not write it", key->text);
    JC_EACH (info, jc_field_table, JC_FIELD_COUNT) {
        if (info->groups & JC_WRITABLE)
            jc_strings_add(arena, &names, info->name);
    }
    jc_fail_unknown(arena, key->at, "field", key->text, names);
}

/* Reads the value as a plain setting, if that is what it looks like. */
static bool read_constant(struct jc_arena *arena, const struct jc_yaml *node,
                          struct jc_assignment *assignment)
{
    const char *text = node->text;
    enum jc_kind kind = assignment->type->kind;
    int64_t number = 0;
    bool is_word = !text[strcspn(text, " .({")];
    bool only_digits = !text[strspn(text, "0123456789:-")];
    if (kind == JC_KIND_FLAG && is_word)
        number = jc_yaml_flag(arena, node);
    else if (kind == JC_KIND_TIME && (only_digits || jc_parse_quantity(text, JC_TIME, &number)))
        number = jc_yaml_time(arena, node);
    else if (kind == JC_KIND_SIZE && (only_digits || jc_parse_quantity(text, JC_SIZE, &number)))
        number = jc_yaml_size(arena, node);
    else if (kind != JC_KIND_NUMBER || !jc_parse_number(text, &number))
        return false;
    assignment->constant = jc_whole(number);
    return true;
}

static struct jc_expr_source without_braces(struct jc_arena *arena, struct jc_expr_source source)
{
    size_t length = strlen(source.text);
    if (length > 1 && source.text[0] == '{' && source.text[length - 1] == '}') {
        source.text = jc_copy_bytes(arena, source.text + 1, length - 2);
        source.at.column += source.on_one_line;
    }
    return source;
}

/* An item may be a template, so its commas are left alone. */
static const char *join_items(struct jc_arena *arena, const struct jc_yaml *list)
{
    struct jc_strings items = {0};
    JC_EACH (item, list->items, list->count)
        jc_strings_add(arena, &items, jc_yaml_text(arena, item));
    return jc_join(arena, items, ",");
}

static void read_value(struct jc_loader *loader, const struct jc_yaml *node,
                       struct jc_assignment *assignment, struct jc_reads *reads)
{
    struct jc_arena *arena = loader->arena;
    if (node->cut_by_comment && (assignment->written & JC_COMMENT_FIELDS))
        jc_fail(arena, node->at,
                "a '#' starts a comment and cuts this text short; put the text in quotes");
    bool is_list = assignment->type->kind == JC_KIND_TEXT && node->kind == JC_YAML_LIST;
    struct jc_yaml joined = {.kind = JC_YAML_SCALAR, .at = node->at};
    if (is_list)
        joined.text = join_items(arena, node);
    struct jc_expr_source source = jc_loader_source(loader, is_list ? &joined : node, reads);
    if (assignment->type->kind != JC_KIND_TEXT) {
        if (!read_constant(arena, node, assignment))
            assignment->expr =
                jc_expr_compile(arena, without_braces(arena, source), assignment->type);
    } else if (strpbrk(source.text, "{}")) {
        assignment->template = jc_template_compile(arena, source);
    } else if (node->plain &&
               (jc_starts_with(source.text, "job.") || jc_starts_with(source.text, "user."))) {
        jc_fail(arena, node->at, "this would be taken as it stands; for its value write \"{%s}\"",
                jc_excerpt(arena, source.text));
    } else {
        assignment->constant = jc_text(source.text);
    }
}

static const char *range_problem(struct jc_arena *arena, const struct jc_assignment *assignment,
                                 struct jc_value value)
{
    enum jc_kind kind = assignment->type->kind;
    if (kind == JC_KIND_TEXT && assignment->field == JC_FIELD_SHARING && *value.text &&
        !jc_strings_contain(jc_split(arena, "exclusive oversubscribe user mcs topo", " "),
                            value.text))
        return "'sharing' takes exclusive, oversubscribe, user, mcs or topo";
    if (!jc_is_numeric(assignment->type))
        return NULL;
    int64_t number = jc_round_up(value);
    int64_t least = kind == JC_KIND_SIZE ? 0 : 1;
    int64_t most = assignment->written & NARROW_FIELDS ? UINT16_MAX - 2 : INT32_MAX - 2;
    if (assignment->field == JC_FIELD_NICE)
        least = -most;
    if ((number >= least && number <= most) || (kind == JC_KIND_TIME && number == JC_UNLIMITED))
        return NULL;
    return jc_format(arena, "'%s' cannot be %s", assignment->name,
                     jc_value_text(arena, assignment->type, value, JC_IN_WORDS));
}

struct jc_assignment jc_load_assignment(struct jc_loader *loader, const struct jc_yaml *node,
                                        struct jc_reads *reads)
{
    struct jc_assignment assignment = find_target(loader, node->key);
    assignment.rivals = assignment.written;
    JC_EACH (group, rival_groups, JC_COUNT(rival_groups)) {
        if (*group & assignment.written)
            assignment.rivals = *group;
    }
    read_value(loader, node, &assignment, reads);
    if (assignment.expr || assignment.template)
        return assignment;
    const char *problem = range_problem(loader->arena, &assignment, assignment.constant);
    if (problem)
        jc_fail(loader->arena, node->at, "%s", problem);
    jc_mention_constant(loader, assignment.field, node);
    return assignment;
}

struct jc_value jc_assignment_value(struct jc_eval_ctx *eval,
                                    const struct jc_assignment *assignment)
{
    if (assignment->template)
        return jc_eval_render(eval, assignment->template, JC_AS_OPTION);
    if (assignment->expr)
        return jc_eval_expr(eval, assignment->expr);
    return assignment->constant;
}

void jc_assignment_store(struct jc_arena *arena, const struct jc_assignment *assignment,
                         struct jc_value value, struct jc_request *job)
{
    const char *problem = range_problem(arena, assignment, value);
    if (problem)
        jc_fail(arena, JC_NOWHERE, "%s", problem);
    if (job->interactive > 0 && (assignment->written & JC_FILE_FIELDS))
        return;

    if (assignment->type->kind == JC_KIND_TEXT) {
        jc_request_set(job, assignment->field, JC_TEXT_VALUE(*value.text ? value.text : NULL));
        if (assignment->field == JC_FIELD_GRES)
            jc_drop_rival_gres(arena, job);
    } else if (assignment->field != JC_FIELD_SHARING) {
        JC_EACH_FIELD (field, assignment->written)
            jc_request_set(job, field, JC_NUMBER_VALUE(jc_round_up(value)));
    } else if (jc_is_true(value)) {
        job->sharing = "exclusive";
    } else if (!jc_equal(job->sharing, "oversubscribe")) {
        job->sharing = NULL;
    }
}
