/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Explains why sbatch refuses a file as a whole: its line ends, its encoding or its first line. */
#include <string.h>

#include "lib/sbatch/diagnose.h"
#include "lib/sbatch/values.h"

static const struct jc_span top = {JC_FROM_SCRIPT, .line = 1, .column = 1};

static void repair_line_ends(struct jc_arena *arena, const struct jc_file *script,
                             struct jc_finding *problem)
{
    const char *start = script->bytes + problem->span.start;
    const char *end = script->bytes + script->length;
    char *plain = jc_alloc(arena, (size_t)(end - start) + 1, 1);
    size_t length = 0;
    for (const char *c = start; c < end; c++) {
        while (*c == '\n' && length && plain[length - 1] == '\r')
            length--;
        plain[length++] = *c;
    }
    plain[length] = '\0';
    problem->replaced = jc_span_inside(problem->span, start, 0, (size_t)(end - start));
    problem->replacement = plain;
}

static const char *skip_unseen(const char *text, const char *blanks)
{
    for (size_t size = 1; size; text += size) {
        text += strspn(text, blanks);
        size = jc_invisible_size(text);
    }
    return text;
}

static bool is_shebang(const char *text)
{
    return jc_starts_with(text, "#!") && text[2 + strspn(text + 2, " \t")] == '/';
}

static void replace_top(struct jc_finding *problem, const char *bytes, const char *end,
                        const char *replacement)
{
    problem->replaced = jc_span_inside(top, bytes, 0, (size_t)(end - bytes));
    problem->replacement = replacement;
}

static bool blame_unseen(struct jc_finding *problem, const char *bytes)
{
    const char *first = skip_unseen(bytes, JC_BLANKS "\n");
    if (!jc_starts_with(first, "#!"))
        return false;
    problem->message = "An invisible character stands before #!.";
    if (jc_is_space(*bytes))
        problem->message = memchr(bytes, '\n', (size_t)(first - bytes))
                               ? "A blank line stands before #!."
                               : "A space stands before #!.";
    problem->hint = "Delete it: #! must be the first two bytes of the file.";
    replace_top(problem, bytes, first, "");
    return true;
}

static bool names_shell(struct jc_arena *arena, const char *line)
{
    struct jc_strings words =
        jc_split(arena, jc_copy_bytes(arena, line, strcspn(line, "\n")), "/" JC_BLANKS);
    JC_EACH (word, words.items, words.count)
        if (jc_sbatch_is_one_of(*word, "sh bash dash ksh zsh csh tcsh"))
            return true;
    return false;
}

/* Looks for a mistyped #!. A list of paths may start with a similar line, so this applies only if
 * the line names a shell or the file has directives. */
static bool blame_typo(const struct jc_reading *reading, struct jc_finding *problem)
{
    struct jc_arena *arena = reading->arena;
    const char *bytes = reading->invocation->script->bytes;
    if (!strstr(bytes, "\n#SBATCH") && !names_shell(arena, bytes))
        return false;
    static const char *const typos[] = {"# !", "!#", "##!", "#", "!"};
    JC_EACH (typo, typos, JC_COUNT(typos)) {
        const char *rest = jc_starts_with(bytes, *typo) ? bytes + strlen(*typo) : "";
        if (!jc_starts_with(rest, "/bin/") && !jc_starts_with(rest, "/usr/bin/"))
            continue;
        problem->message = jc_format(arena, "The script starts with '%s', not with #!.", *typo);
        problem->hint = "Write #! before the interpreter.";
        replace_top(problem, bytes, rest, "#!");
        return true;
    }
    return false;
}

/* Looks for a #! line further down. One inside a here-document belongs to another script. */
static bool blame_text(struct jc_arena *arena, struct jc_finding *problem, const char *bytes)
{
    const char *document = strstr(bytes, "<<");
    bool only_comments = true;
    const char *line = bytes;
    int number = 1;
    for (const char *first = NULL; !is_shebang(first = skip_unseen(line, JC_BLANKS)); number++) {
        only_comments &= *first == '#' || *first == '\n';
        line = strchr(line, '\n');
        if (!line || (document && line > document))
            return false;
        line++;
    }
    problem->message = jc_format(arena, "%s stands before the #! on line %d.",
                                 only_comments ? "A comment" : "Text", number);
    problem->hint =
        jc_format(arena, "Move line %d to the top, or delete what is above it.", number);
    const char *shebang = skip_unseen(line, JC_BLANKS);
    const char *end = shebang + strcspn(shebang, "\n");
    const char *above = skip_unseen(bytes, "");
    if (only_comments)
        replace_top(problem, bytes, end,
                    jc_format(arena, "%.*s\n%.*s", (int)(end - shebang), shebang,
                              (int)(line - 1 - above), above));
    return true;
}

bool jc_diagnose_file(struct jc_reading *reading, struct jc_finding *problem)
{
    const struct jc_file *script = reading->invocation->script;
    bool is_first_line = jc_equal(problem->id, "no-shebang");
    if (!is_first_line && !jc_equal(problem->id, "dos-line-ends"))
        return false;
    const char *bytes = script->bytes;
    if (is_first_line && (jc_starts_with(bytes, "\xff\xfe") || jc_starts_with(bytes, "\xfe\xff"))) {
        problem->message = "The script is saved as UTF-16.";
        problem->hint = "Save it as UTF-8, or convert it with iconv -f UTF-16 -t UTF-8.";
        return true;
    }
    if (problem->replacement || memchr(bytes, '\0', script->length))
        return false;
    if (is_first_line) {
        if (!blame_unseen(problem, bytes) && !blame_text(reading->arena, problem, bytes))
            blame_typo(reading, problem);
    } else if (jc_starts_with(skip_unseen(bytes, JC_BLANKS "\n"), "#!") ||
               reading->submission->directive_count) {
        /* Only a script is repaired. Any other file may be data that needs its line ends. */
        repair_line_ends(reading->arena, script, problem);
    }
    return false;
}
