/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "cli/jobcheck/topics.h"

#include <time.h>

#include "lib/advice/advisor.h"
#include "lib/base/date.h"
#include "lib/rules/builtin.h"

static const struct jc_topic fixed[] = {
#define SBATCH(id, summary, explanation)                                                           \
    {id, "sbatch", JC_ERROR, summary, explanation, NULL, false},
#define SITE(id, LEVEL, summary, explanation)                                                      \
    {id, "site", JC_##LEVEL, summary, explanation, NULL, false},
#define HISTORY(id, LEVEL, summary, explanation)                                                   \
    {id, "advice", JC_##LEVEL, summary, explanation, NULL, false},
#include "cli/jobcheck/topics.def"
#undef HISTORY
#undef SBATCH
#undef SITE
};

/* The keys of a site's own rewrite, and the words before and after each field's name. */
static const struct {
    const char *key;
    const char *before;
    const char *after;
} verbs[] = {
    {"default", "Unless the job gives it,", " is"},
    {"set", "The job's", " becomes"},
    {"cap", "The job's", " is lowered to at most"},
    {"remove", "Taken from", ":"},
    {"add", "Added to", ":"},
};

struct catalogue {
    struct jc_arena *arena;
    struct jc_topics topics;
    struct jc_map ids;
};

static void add(struct catalogue *all, struct jc_topic topic)
{
    if (!jc_map_put(all->arena, &all->ids, topic.id, topic.id))
        *JC_APPEND(all->arena, all->topics.items, all->topics.count) = topic;
}

static const char *on_one_line(struct jc_arena *arena, const struct jc_yaml *node)
{
    struct jc_strings pieces = jc_split(arena, node->text, "\n");
    JC_EACH (item, node->items, node->count)
        jc_strings_add(arena, &pieces, item->text);
    return jc_printable(arena, jc_join(arena, pieces, node->count ? ", " : " "));
}

/* NULL if the rule has no such key. */
static const char *written(struct jc_arena *arena, const struct jc_rule *rule, const char *key)
{
    const struct jc_yaml *node = jc_yaml_find(rule->source, key);
    return node ? on_one_line(arena, node) : NULL;
}

static void describe_rewrite(struct jc_arena *arena, const struct jc_rule *rule,
                             struct jc_strings *sentences)
{
    JC_EACH (verb, verbs, JC_COUNT(verbs)) {
        const struct jc_yaml *fields = jc_yaml_find(rule->source, verb->key);
        if (!fields)
            continue;
        JC_EACH (field, fields->items, fields->count)
            jc_strings_add(arena, sentences,
                           jc_format(arena, "%s %s%s %s.", verb->before, field->key->text,
                                     verb->after, on_one_line(arena, field)));
    }
}

static void describe_frozen(struct jc_arena *arena, const char *frozen,
                            struct jc_strings *sentences)
{
    struct jc_strings names = jc_split(arena, frozen, ", ");
    if (jc_strings_contain(names, "all"))
        jc_strings_add(arena, sentences, "After submission, a job can only be held or released.");
    else if (names.count)
        jc_strings_add(arena, sentences,
                       jc_format(arena, "After submission, a job's %s cannot be changed.",
                                 jc_join_words(arena, names, "and")));
}

/* "users ann; groups staff, until 2027-03-31". NULL if it has ended or names nobody. */
static const char *describe_exemption(struct jc_arena *arena, const struct jc_yaml *entry)
{
    const char *until = jc_yaml_text_at(arena, entry, "until");
    int64_t ends = 0;
    struct jc_strings parts = {0};
    JC_EACH (kind, entry->items, entry->count)
        if (!jc_equal(kind->key->text, "until"))
            jc_strings_add(arena, &parts,
                           jc_format(arena, "%s %s", kind->key->text, on_one_line(arena, kind)));
    if (!parts.count ||
        (until && jc_parse_end_of_day(until, &ends) && jc_has_ended(ends, time(NULL))))
        return NULL;
    return jc_format(arena, "Exempt: %s%s%s.", jc_join(arena, parts, "; "),
                     until ? ", through " : "", until ? until : "");
}

/* The sentences that say whom the rule leaves out, and how long it lasts. */
static void add_reach(struct jc_arena *arena, const struct jc_rule *rule,
                      struct jc_strings *sentences)
{
    struct jc_yaml_list entries = jc_yaml_list(jc_yaml_find(rule->source, "except"));
    JC_EACH (entry, entries.items, entries.count) {
        const char *sentence = describe_exemption(arena, entry);
        if (sentence)
            jc_strings_add(arena, sentences, sentence);
    }
    if (rule->ends)
        jc_strings_add(arena, sentences,
                       jc_format(arena, "%s through %s.",
                                 jc_has_ended(rule->ends, time(NULL)) ? "Applied only" : "Applies",
                                 jc_spell_day(arena, rule->ends - 1)));
}

static void add_condition(struct jc_arena *arena, const struct jc_rule *rule,
                          struct jc_strings *sentences)
{
    const char *when = written(arena, rule, "when");
    if (when)
        jc_strings_add(arena, sentences, jc_format(arena, "Only when %s.", when));
}

/* What the rule does, as far as its keys tell. */
static const char *workings_of(struct jc_arena *arena, const struct jc_rule *rule)
{
    struct jc_strings sentences = {0};
    const char *require = written(arena, rule, "require");
    if (rule->builtin && rule->limit)
        jc_strings_add(arena, &sentences,
                       jc_format(arena, "%s The limit is %s.", rule->builtin->summary,
                                 written(arena, rule, "limit")));
    else if (rule->builtin)
        jc_strings_add(arena, &sentences,
                       rule->builtin->describe ? rule->builtin->describe(arena, rule->settings)
                                               : rule->builtin->summary);
    else if (require)
        jc_strings_add(arena, &sentences, jc_format(arena, "A job must satisfy: %s.", require));
    else
        describe_rewrite(arena, rule, &sentences);
    describe_frozen(arena, written(arena, rule, "frozen"), &sentences);
    add_condition(arena, rule, &sentences);
    return jc_join(arena, sentences, " ");
}

static const char *summary_of(struct jc_arena *arena, const struct jc_rule *rule)
{
    struct jc_strings sentences = {0};
    jc_strings_add(arena, &sentences,
                   rule->about ? jc_printable(arena, rule->about) : workings_of(arena, rule));
    add_reach(arena, rule, &sentences);
    if (rule->mode != JC_MODE_REJECT)
        jc_strings_add(arena, &sentences,
                       rule->mode == JC_MODE_WARN ? "Breaking this gives only a warning."
                                                  : "Not enforced: the site only logs it.");
    return jc_join(arena, sentences, " ");
}

static const char *explanation_of(struct jc_arena *arena, const struct jc_rule *rule)
{
    const char *general =
        rule->builtin ? rule->builtin->explanation : "The site wrote this rule itself.";
    return rule->about ? jc_format(arena, "%s\n%s", workings_of(arena, rule), general) : general;
}

static const char *with_wording(struct jc_arena *arena, const char *explanation,
                                const struct jc_rule *rule)
{
    struct jc_buffer text = {.arena = arena};
    const char *message = written(arena, rule, "message");
    const char *hint = written(arena, rule, "hint");
    jc_buffer_add(&text, explanation);
    if (message)
        jc_buffer_format(&text, "\nThe site says: %s", message);
    if (hint)
        jc_buffer_format(&text, "\nThe site suggests: %s", hint);
    return jc_buffer_text(&text);
}

static void add_rules(struct catalogue *all, const struct jc_rule *rules, size_t count,
                      enum jc_level level)
{
    JC_EACH (rule, rules, count)
        add(all,
            (struct jc_topic){
                .id = rule->id,
                .source = "site",
                .level = rule->mode == JC_MODE_WARN ? JC_WARNING : level,
                .summary = summary_of(all->arena, rule),
                .explanation = with_wording(all->arena, explanation_of(all->arena, rule), rule),
                .rule = rule,
                .has_ended = jc_has_ended(rule->ends, time(NULL)),
            });
}

static struct jc_topic topic_of(const struct jc_advisor *advisor)
{
    return (struct jc_topic){
        .id = advisor->id,
        .source = "advice",
        .level = advisor->level,
        .summary = advisor->summary,
        .explanation = advisor->explanation,
        .off = advisor->off_by_default,
    };
}

static void add_site_advice(struct catalogue *all, const struct jc_advice_rule *advice)
{
    struct jc_arena *arena = all->arena;
    struct jc_topic topic = topic_of(advice->advisor);
    struct jc_strings keys = jc_split(arena, advice->advisor->keys, " ");
    struct jc_strings sentences = {0};
    jc_strings_add(arena, &sentences, topic.summary);
    JC_EACH (key, keys.items, keys.count) {
        const char *value = written(arena, &advice->rule, *key);
        if (value)
            jc_strings_add(arena, &sentences, jc_format(arena, "(%s: %s)", *key, value));
    }
    add_condition(arena, &advice->rule, &sentences);
    if (advice->rule.about)
        sentences = jc_split(arena, jc_printable(arena, advice->rule.about), "");
    add_reach(arena, &advice->rule, &sentences);
    topic.has_ended = jc_has_ended(advice->rule.ends, time(NULL));
    topic.id = advice->rule.id;
    topic.summary = jc_join(arena, sentences, " ");
    topic.explanation = with_wording(arena, topic.explanation, &advice->rule);
    topic.rule = &advice->rule;
    topic.off = advice->off;
    add(all, topic);
}

struct jc_topics jc_all_topics(struct jc_arena *arena, const struct jc_policy *policy)
{
    struct catalogue all = {.arena = arena};
    if (policy) {
        add_rules(&all, policy->checks, policy->check_count, JC_ERROR);
        add_rules(&all, policy->rewrites, policy->rewrite_count, JC_NOTE);
        JC_EACH (advice, policy->advice, policy->advice_count)
            add_site_advice(&all, advice);
    }
    for (const struct jc_builtin *const *row = jc_builtins; *row; row++)
        add(&all, (struct jc_topic){(*row)->name, "site", (*row)->level, (*row)->summary,
                                    (*row)->explanation});
    JC_EACH (topic, fixed, JC_COUNT(fixed))
        add(&all, *topic);
    for (const struct jc_advisor *const *advisor = jc_advisors; *advisor; advisor++)
        add(&all, topic_of(*advisor));
    return all.topics;
}
