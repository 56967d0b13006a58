/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Values that are cut off from their option, cut in two, or written in a form that sbatch lacks. */
#include <string.h>

#include "lib/base/units.h"
#include "lib/sbatch/diagnose.h"

static bool is_short(const struct jc_symptom *symptom)
{
    return symptom->text[1] != '-';
}

/* Where the option's name ends, or NULL if it is not typed plainly. */
static const char *name_end(const struct jc_symptom *symptom)
{
    const char *text = symptom->text;
    if (!symptom->use || text[0] != '-' || symptom->use->option->value == JC_VALUE_NONE)
        return NULL;
    if (is_short(symptom))
        return text[1] == symptom->use->option->letter ? text + 2 : NULL;
    const char *end = text + strcspn(text, "=\"'\\" JC_BLANKS);
    return *end && strchr("\"'\\", *end) ? NULL : end;
}

static bool ends_value(char c)
{
    return !c || c == '#' || c == '-';
}

/* Says to write the option with `text` in place of the bytes from `start` to `end`. */
static bool propose(struct jc_symptom *symptom, const char *start, const char *end,
                    const char *text, const char *message)
{
    struct jc_arena *arena = symptom->arena;
    const char *meant = jc_format(arena, "%.*s%s%.*s", (int)(start - symptom->text), symptom->text,
                                  text, (int)strcspn(end, "#" JC_BLANKS), end);
    jc_symptom_repair(symptom, start, end, text);
    return jc_symptom_explain(symptom, message,
                              jc_format(arena, "Write %s.", jc_excerpt(arena, meant)));
}

bool jc_diagnose_equals(struct jc_symptom *symptom)
{
    const char *gap = name_end(symptom);
    const char *equals = gap ? gap + strspn(gap, JC_BLANKS) : "";
    if (*equals != '=')
        return false;
    const char *value = equals + 1 + strspn(equals + 1, JC_BLANKS);
    if (ends_value(*value) || *value == '=' || symptom->word > value ||
        (!is_short(symptom) && value == gap + 1))
        return false;
    symptom->explained = value + 1;
    jc_symptom_point(symptom, symptom->text, value + strcspn(value, "#" JC_BLANKS));
    if (!is_short(symptom))
        return propose(symptom, gap, value, "=", "No space may stand before or after the =.");
    return propose(symptom, gap, value, symptom->use->option->value == JC_VALUE_OPTIONAL ? "" : " ",
                   "A short option takes no =: sbatch reads it as a part of the value.");
}

static bool has_type(const struct jc_symptom *symptom, enum jc_field_type type)
{
    enum jc_field field = symptom->use->option->field;
    return field != JC_NO_FIELD && jc_field_table[field].type == type;
}

/* `value` in the form that sbatch takes, or NULL. It is NULL for 0, which means "no limit". */
static const char *respell(const struct jc_symptom *symptom, const char *value)
{
    int64_t amount = 0;
    if (has_type(symptom, JC_FIELD_TYPE_MINUTES) && jc_parse_quantity(value, JC_TIME, &amount))
        return amount > 0 && amount < INT32_MAX / 60 ? jc_spell_time(symptom->arena, amount) : NULL;
    /* The point in 2.500M may separate thousands. */
    if (has_type(symptom, JC_FIELD_TYPE_SIZE) && jc_parse_quantity(value, JC_SIZE, &amount) &&
        amount > 0 && amount < JC_UNLIMITED && !(strchr(value, '.') && strpbrk(value, "kKmM")))
        return jc_spell_size(symptom->arena, amount);
    return NULL;
}

bool jc_diagnose_quantity(struct jc_symptom *symptom)
{
    const char *gap = name_end(symptom);
    if (!gap || !jc_symptom_is(symptom, "invalid-value") || !symptom->use->value)
        return false;
    const char *value = symptom->use->value;
    const char *typed = strstr(gap, value);
    const char *meant = respell(symptom, value);
    if (!meant || !typed || typed >= symptom->word_end)
        return false;
    const char *cause = has_type(symptom, JC_FIELD_TYPE_MINUTES) ? "a time takes no unit"
                        : strchr(value, '.')                     ? "a size takes no fraction"
                                                                 : "the units are K, M, G and T";
    return propose(symptom, typed, typed + strlen(value), meant,
                   jc_format(symptom->arena, "'%s' is not a valid value for --%s: %s.",
                             jc_excerpt(symptom->arena, value), symptom->use->option->name, cause));
}

/* The end of the words from `word` on, up to the next option or comment. */
static const char *end_of_words(const char *word)
{
    const char *end = word;
    while (!ends_value(*word)) {
        end = word + strcspn(word, "#" JC_BLANKS);
        word = end + strspn(end, JC_BLANKS);
    }
    return end;
}

static bool quote_words(struct jc_symptom *symptom, const char *value, const char *end)
{
    const char *words = jc_copy_bytes(symptom->arena, value, (size_t)(end - value));
    /* After a wide gap, or another kind of option, the words may be a remark that lacks its #. */
    if (!jc_takes_prose(symptom->use) || strpbrk(words, "=\"'\\\t") || strstr(words, "  ") ||
        *end == '#')
        return jc_symptom_explain(symptom, NULL,
                                  "Quote a value that holds spaces, and start a remark with #.");
    const char *quoted = jc_format(symptom->arena, "\"%s\"", words);
    propose(symptom, value, end, quoted, NULL);
    symptom->problem->hint =
        jc_format(symptom->arena, "Quote a value that holds spaces. %s", symptom->problem->hint);
    return true;
}

bool jc_diagnose_split_value(struct jc_symptom *symptom)
{
    const char *gap = name_end(symptom);
    if (!gap || !jc_symptom_is(symptom, "stray-word"))
        return false;
    struct jc_arena *arena = symptom->arena;
    const struct jc_use *use = symptom->use;
    if (!use->value)
        return jc_symptom_explain(
            symptom, NULL,
            jc_format(arena, "A value for --%s must follow an =. Start a remark with #.",
                      use->option->name));
    const char *value = gap + strspn(gap, "=" JC_BLANKS);
    const char *value_end = symptom->text + (use->span.end - use->span.start);
    const char *end = end_of_words(symptom->word);
    if (value >= value_end || end == symptom->word)
        return false;

    const char *joined =
        jc_format(arena, "%s%.*s", use->value, (int)(end - symptom->word), symptom->word);
    int64_t size = 0;
    bool is_unit = has_type(symptom, JC_FIELD_TYPE_SIZE) && jc_is_letter(*symptom->word) &&
                   jc_parse_quantity(joined, JC_SIZE, &size);
    bool is_list = value_end[-1] == ',' && !jc_takes_prose(use);
    if (is_unit || is_list)
        return propose(
            symptom, value_end, symptom->word, "",
            jc_format(arena, "A space cuts the value of --%s in two.", use->option->name));
    return quote_words(symptom, value, end);
}
