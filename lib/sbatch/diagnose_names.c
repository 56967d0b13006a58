/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Options that are named nearly right. A guess at a misspelling is a hint, and never a repair. */
#include <string.h>

#include "lib/sbatch/diagnose.h"

/* Former names that are no abbreviation or misspelling of the present one. */
static const struct {
    const char *before;
    const char *now;
} renamed[] = {{"workdir", "chdir"}, {"share", "oversubscribe"}};

static size_t name_length(const char *name)
{
    return strcspn(name, "=#" JC_BLANKS);
}

static bool rename_to(struct jc_symptom *symptom, const char *end, const char *name,
                      const char *message)
{
    const char *meant = jc_format(symptom->arena, "--%s", name);
    jc_symptom_repair(symptom, symptom->word, end, meant);
    return jc_symptom_explain(symptom, message, jc_format(symptom->arena, "Write %s.", meant));
}

/* time=5, -time=5, ---time=5 and -- time=5. */
bool jc_diagnose_dash_count(struct jc_symptom *symptom)
{
    const char *word = symptom->word;
    size_t dashes = strspn(word, "-");
    const char *name = word + strspn(word, "-" JC_BLANKS);
    const char *end = name + name_length(name);
    const struct jc_option *option = jc_symptom_option(symptom, name, (size_t)(end - name));
    /* A bare word such as "time" may be the start of a remark. */
    if (!option || (dashes == 2 && name == word + 2) || (!dashes && *end != '=') ||
        (name != word + dashes && *end != '=' && symptom->use))
        return false;
    struct jc_arena *arena = symptom->arena;
    const char *message = jc_format(arena, "--%s starts with two dashes%s.", option->name,
                                    name > word + dashes ? " and no space" : "");
    /* The single-dash advice explains how the word is misread, so keep the message on the value. */
    if (jc_symptom_is(symptom, "invalid-value"))
        message = NULL;
    symptom->explained = end + strspn(end, JC_BLANKS) + 1;
    jc_symptom_point(symptom, word, end > symptom->word_end ? end : symptom->word_end);
    return rename_to(symptom, end, option->name, message);
}

/* The name in lower case, and with dashes for underscores. */
static const char *respell(struct jc_arena *arena, const char *name)
{
    char *plain = jc_recase(arena, name, true);
    for (char *c = plain; (c = strchr(c, '_'));)
        *c = '-';
    return plain;
}

bool jc_diagnose_name(struct jc_symptom *symptom)
{
    bool is_ambiguous = jc_symptom_is(symptom, "ambiguous-option");
    if ((!is_ambiguous && !jc_symptom_is(symptom, "unknown-option")) ||
        !jc_starts_with(symptom->word, "--"))
        return false;
    struct jc_arena *arena = symptom->arena;
    const char *name = jc_copy_bytes(arena, symptom->word + 2, name_length(symptom->word + 2));
    const char *end = symptom->word + 2 + strlen(name);
    JC_EACH (option, renamed, JC_COUNT(renamed))
        if (jc_equal(option->before, name))
            return rename_to(
                symptom, end, option->now,
                jc_format(arena, "--%s was removed: it is now called --%s.", name, option->now));

    /* When a number follows, --ntask, --node and --gpu can only mean --ntasks, --nodes and
     * --gpus. */
    const char *value = end + strspn(end, "=" JC_BLANKS);
    const char *meant = is_ambiguous ? jc_format(arena, "%ss", name) : respell(arena, name);
    if ((is_ambiguous && !jc_is_digit(*value)) || !jc_symptom_option(symptom, meant, strlen(meant)))
        return false;
    return rename_to(symptom, end, meant, NULL);
}
