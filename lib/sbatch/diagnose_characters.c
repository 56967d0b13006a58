/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Characters that a word processor or a web page puts in place of those that sbatch knows. */
#include <string.h>

#include "lib/sbatch/diagnose.h"

enum kind {
    SPACE = 1U << 0U,
    INVISIBLE = 1U << 1U,
    DASH = 1U << 2U,
    QUOTE = 1U << 3U,
};

static const struct lookalike {
    uint32_t first;
    uint32_t last;
    enum kind kind;
    const char *name;
} lookalikes[] = {
    {0x0085, 0x0085, SPACE, "a next-line character"},
    {0x00a0, 0x00a0, SPACE, "a no-break space"},
    {0x00ab, 0x00ab, QUOTE, "an angle quote"},
    {0x00ad, 0x00ad, INVISIBLE, "a soft hyphen"},
    {0x00bb, 0x00bb, QUOTE, "an angle quote"},
    {0x034f, 0x034f, INVISIBLE, "a combining grapheme joiner"},
    {0x058a, 0x058a, DASH, "an Armenian hyphen"},
    {0x05be, 0x05be, DASH, "a Hebrew maqaf"},
    {0x061c, 0x061c, INVISIBLE, "an Arabic letter mark"},
    {0x1680, 0x1680, SPACE, "an Ogham space mark"},
    {0x180e, 0x180e, INVISIBLE, "a Mongolian vowel separator"},
    {0x2000, 0x2000, SPACE, "an en quad"},
    {0x2001, 0x2001, SPACE, "an em quad"},
    {0x2002, 0x2002, SPACE, "an en space"},
    {0x2003, 0x2003, SPACE, "an em space"},
    {0x2004, 0x2004, SPACE, "a three-per-em space"},
    {0x2005, 0x2005, SPACE, "a four-per-em space"},
    {0x2006, 0x2006, SPACE, "a six-per-em space"},
    {0x2007, 0x2007, SPACE, "a figure space"},
    {0x2008, 0x2008, SPACE, "a punctuation space"},
    {0x2009, 0x2009, SPACE, "a thin space"},
    {0x200a, 0x200a, SPACE, "a hair space"},
    {0x200b, 0x200b, INVISIBLE, "a zero-width space"},
    {0x200c, 0x200c, INVISIBLE, "a zero-width non-joiner"},
    {0x200d, 0x200d, INVISIBLE, "a zero-width joiner"},
    {0x200e, 0x200e, INVISIBLE, "a left-to-right mark"},
    {0x200f, 0x200f, INVISIBLE, "a right-to-left mark"},
    {0x2010, 0x2010, DASH, "a Unicode hyphen"},
    {0x2011, 0x2011, DASH, "a non-breaking hyphen"},
    {0x2012, 0x2012, DASH, "a figure dash"},
    {0x2013, 0x2013, DASH, "an en dash"},
    {0x2014, 0x2014, DASH, "an em dash"},
    {0x2015, 0x2015, DASH, "a horizontal bar"},
    {0x2018, 0x201f, QUOTE, "a curly quote"},
    {0x2028, 0x2028, SPACE, "a line separator"},
    {0x2029, 0x2029, SPACE, "a paragraph separator"},
    {0x202a, 0x202e, INVISIBLE, "a text direction control"},
    {0x202f, 0x202f, SPACE, "a narrow no-break space"},
    {0x2043, 0x2043, DASH, "a hyphen bullet"},
    {0x205f, 0x205f, SPACE, "a medium mathematical space"},
    {0x2060, 0x2060, INVISIBLE, "a word joiner"},
    {0x2061, 0x2064, INVISIBLE, "an invisible operator"},
    {0x2066, 0x206f, INVISIBLE, "a text direction control"},
    {0x2212, 0x2212, DASH, "a minus sign"},
    {0x2500, 0x2501, DASH, "a box-drawing line"},
    {0x2800, 0x2800, SPACE, "a blank Braille pattern"},
    {0x2e3a, 0x2e3b, DASH, "a long em dash"},
    {0x3000, 0x3000, SPACE, "an ideographic space"},
    {0x3164, 0x3164, SPACE, "a Hangul filler"},
    {0xfe00, 0xfe0f, INVISIBLE, "a variation selector"},
    {0xfe58, 0xfe58, DASH, "a small em dash"},
    {0xfe63, 0xfe63, DASH, "a small hyphen"},
    {0xfeff, 0xfeff, INVISIBLE, "a byte order mark"},
    {0xff02, 0xff02, QUOTE, "a full-width quote"},
    {0xff0d, 0xff0d, DASH, "a full-width hyphen"},
};

struct sighting {
    const struct lookalike *what; /* NULL if there is none */
    uint32_t character;
    const char *start;
    const char *end;
};

static struct sighting sight(const char *text, unsigned kinds)
{
    uint32_t character = 0;
    size_t size =
        (unsigned char)*text < 0x80 ? 0 : jc_utf8_decode(text, strnlen(text, 4), &character);
    size_t rows = size ? JC_COUNT(lookalikes) : 0;
    JC_EACH (row, lookalikes, rows)
        if ((row->kind & kinds) && row->first <= character && character <= row->last)
            return (struct sighting){row, character, text, text + size};
    return (struct sighting){.start = text, .end = text};
}

static struct sighting find(const char *start, const char *end, unsigned kinds)
{
    struct sighting found = {0};
    for (const char *c = start; c < end && !found.what; c++)
        found = sight(c, kinds);
    return found;
}

/* The text with `plain` in place of each character of `kinds`. Invisible ones leave nothing. */
static const char *with_plain(struct jc_arena *arena, const char *start, const char *end,
                              unsigned kinds, const char *plain)
{
    struct jc_buffer text = {.arena = arena};
    while (start < end) {
        struct sighting here = sight(start, kinds);
        if (here.what)
            jc_buffer_add(&text, here.what->kind == INVISIBLE ? "" : plain);
        else
            jc_buffer_add_bytes(&text, here.end++, 1);
        start = here.end;
    }
    return jc_buffer_text(&text);
}

static bool blame(struct jc_symptom *symptom, struct sighting found, const char *complaint,
                  const char *hint)
{
    jc_symptom_point(symptom, found.start, found.end);
    return jc_symptom_explain(symptom,
                              jc_format(symptom->arena, "This is %s (U+%04X), %s.",
                                        found.what->name, (unsigned)found.character, complaint),
                              hint);
}

size_t jc_invisible_size(const char *text)
{
    return (size_t)(sight(text, SPACE | INVISIBLE).end - text);
}

bool jc_diagnose_invisible(struct jc_symptom *symptom)
{
    struct sighting found = find(symptom->word, symptom->word_end, SPACE | INVISIBLE);
    if (!found.what)
        return false;
    /* A character inside quotes may be there on purpose, so the repair stops at the first quote. */
    const char *end = symptom->word + strcspn(symptom->word, "\"'");
    end = end < symptom->word_end ? end : symptom->word_end;
    if (found.start < end)
        jc_symptom_repair(symptom, found.start, end,
                          with_plain(symptom->arena, found.start, end, SPACE | INVISIBLE, " "));
    symptom->explained = symptom->word_end + strspn(symptom->word_end, JC_BLANKS) + 1;
    if (found.what->kind == SPACE)
        return blame(symptom, found, "which sbatch does not take for a space",
                     "Replace it with a plain space.");
    return blame(symptom, found, "which is invisible, but not to sbatch", "Delete it.");
}

/* How many dashes the option `name` is written with, or NULL if that is not clear. */
static const char *dashes_for(const struct jc_symptom *symptom, const char *name)
{
    unsigned char letter = (unsigned char)name[0];
    if (!jc_is_letter(name[0]))
        return NULL;
    if (!name[1] || jc_is_digit(name[1]))
        return symptom->dialect->by_letter[letter] ? "-" : NULL;
    return jc_dialect_find(symptom->dialect, name).count ? "--" : NULL;
}

static bool blame_dash_in_name(struct jc_symptom *symptom)
{
    const char *word = symptom->word;
    const char *end = word + strcspn(word, "=" JC_BLANKS);
    struct sighting found = find(word, end, DASH);
    const char *plain = with_plain(symptom->arena, word, end, DASH, "-");
    const char *name = plain + strspn(plain, "-");
    if (!found.what || name == plain || !*name)
        return false;
    const char *dashes = dashes_for(symptom, name);
    const char *hint = "Type - before a letter, and -- before a name.";
    if (dashes) {
        const char *meant = jc_format(symptom->arena, "%s%s", dashes, name);
        jc_symptom_repair(symptom, word, end, meant);
        hint = jc_format(symptom->arena, "Write %s.", jc_excerpt(symptom->arena, meant));
    }
    return blame(symptom, found, "not the plain dash that sbatch needs", hint);
}

bool jc_diagnose_dash(struct jc_symptom *symptom)
{
    if (!jc_symptom_is(symptom, "invalid-value"))
        return blame_dash_in_name(symptom);
    struct sighting found = find(symptom->word, symptom->word_end, DASH);
    if (!found.what)
        return false;
    /* Between digits a plain dash is surely meant, as in a range or after the days of a time. */
    if (found.start > symptom->word && jc_is_digit(found.start[-1]) && jc_is_digit(*found.end))
        jc_symptom_repair(symptom, found.start, found.end, "-");
    return blame(symptom, found, "not the plain dash that sbatch needs", "Replace it with -.");
}

bool jc_diagnose_curly_quotes(struct jc_symptom *symptom)
{
    struct sighting open = find(symptom->text, symptom->word_end, QUOTE);
    if (!symptom->use || !open.what || open.start == symptom->text ||
        !strchr("=" JC_BLANKS, open.start[-1]) ||
        symptom->text + strcspn(symptom->text, "\"'") < open.start)
        return false;
    const char *line_end = open.end + strlen(open.end);
    struct sighting close = find(open.end, line_end, QUOTE);
    while (close.what && *close.end && !jc_is_space(*close.end))
        close = find(close.end, line_end, QUOTE);
    if (close.what) {
        const char *inner =
            jc_copy_bytes(symptom->arena, open.end, (size_t)(close.start - open.end));
        symptom->explained = close.end;
        if (!strpbrk(inner, "\"\\"))
            jc_symptom_repair(symptom, open.start, close.end,
                              jc_format(symptom->arena, "\"%s\"", inner));
    }
    return blame(symptom, open, "which sbatch does not take for a quote",
                 "Use plain quotes: \" or '.");
}
