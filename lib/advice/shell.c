/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "lib/advice/shell.h"

#include <string.h>

enum {
    MOST_NESTING = 32
};

struct here_document {
    const char *delimiter;
    bool strips_tabs;
};

struct scanner {
    struct jc_arena *arena;
    const char *bytes;
    const char *at;
    struct jc_span cursor; /* the place of cursor.start, which only moves forward */
    struct jc_shell shell;
    struct jc_shell_command command;
    struct here_document *pending; /* whose bodies follow this line */
    size_t pending_count;
    int open_brackets;
    bool line_has_text;
};

static const char *const keywords[] = {"if", "then", "elif", "else", "fi",   "while", "until",
                                       "do", "done", "time", "!",    "esac", "{",     "}"};

static bool is_one_of(char c, const char *set)
{
    return c && strchr(set, c);
}

static struct jc_span begin_span(struct scanner *scanner)
{
    struct jc_span *cursor = &scanner->cursor;
    for (; scanner->bytes + cursor->start < scanner->at; cursor->start++) {
        char byte = scanner->bytes[cursor->start];
        cursor->line += byte == '\n';
        cursor->column = byte == '\n' ? 1 : cursor->column + jc_starts_character(byte);
    }
    return *cursor;
}

static struct jc_span end_span(const struct scanner *scanner, struct jc_span span, const char *end)
{
    span.end = (size_t)(end - scanner->bytes);
    for (const char *c = scanner->bytes + span.start; c < end && *c != '\n'; c++)
        span.width += jc_starts_character(*c);
    return span;
}

static void note_variable(struct scanner *scanner)
{
    bool braced = scanner->at[1] == '{';
    const char *name = scanner->at + 1 + braced;
    const char *end = name + (jc_is_digit(*name) ? 1 : jc_word_length(name, "_"));
    if (end == name)
        return;
    struct jc_shell_variable variable = {
        jc_copy_bytes(scanner->arena, name, (size_t)(end - name)),
        braced && is_one_of(end[*end == ':'], "-=?+"),
        end_span(scanner, begin_span(scanner), end + (braced && *end == '}')),
    };
    struct jc_shell *shell = &scanner->shell;
    *JC_APPEND(scanner->arena, shell->variables, shell->variable_count) = variable;
}

static void skip_past(struct scanner *scanner, char close, int depth);

/* Moves past one character, or the escape, quotation or expansion that it opens. */
static void skip_piece(struct scanner *scanner, bool quoted, int depth)
{
    char c = *scanner->at;
    if (c == '$')
        note_variable(scanner);
    scanner->at++;
    if (c == '\\') {
        scanner->at += *scanner->at != '\0';
    } else if (c == '\'' && !quoted) {
        scanner->at += strcspn(scanner->at, "'");
        scanner->at += *scanner->at != '\0';
    } else if (c == '"' || c == '`') {
        skip_past(scanner, c, depth + 1);
    } else if (c == '(' && !quoted) {
        skip_past(scanner, ')', depth + 1);
    } else if (c == '$' && is_one_of(*scanner->at, "({")) {
        char close = *scanner->at++ == '(' ? ')' : '}';
        skip_past(scanner, close, depth + 1);
    }
}

static void skip_past(struct scanner *scanner, char close, int depth)
{
    if (depth > MOST_NESTING)
        scanner->at += strlen(scanner->at);
    while (*scanner->at && *scanner->at != close)
        skip_piece(scanner, close == '"', depth);
    scanner->at += *scanner->at != '\0';
}

/* Adds the next piece of a word to `text`, less its quoting. */
static void read_piece(struct scanner *scanner, bool quoted, struct jc_buffer *text)
{
    const char *start = scanner->at;
    skip_piece(scanner, quoted, 0);
    size_t length = (size_t)(scanner->at - start);
    if (*start == '\\' && length == 2)
        jc_buffer_add_bytes(text, start + 1, start[1] != '\n');
    else if (*start == '\'' && length >= 2)
        jc_buffer_add_bytes(text, start + 1, length - 2);
    else
        jc_buffer_add_bytes(text, start, length);
}

static struct jc_shell_word read_word(struct scanner *scanner)
{
    struct jc_shell_word word = {.span = begin_span(scanner)};
    struct jc_buffer text = {.arena = scanner->arena};
    for (bool quoted = false; *scanner->at;) {
        char c = *scanner->at;
        bool opens_array = c == '(' && text.length && scanner->at[-1] == '=';
        if (!quoted && !opens_array && is_one_of(c, " \t\r\n;&|<>()"))
            break;
        size_t plain = strcspn(scanner->at, " \t\r\n;&|<>()\"'`$\\");
        if (plain) {
            jc_buffer_add_bytes(&text, scanner->at, plain);
            scanner->at += plain;
        } else if (c == '"') {
            quoted = !quoted;
            scanner->at++;
        } else {
            read_piece(scanner, quoted, &text);
        }
    }
    word.text = jc_buffer_text(&text);
    word.span = end_span(scanner, word.span, scanner->at);
    return word;
}

static void add_word(struct scanner *scanner, struct jc_shell_words *words,
                     struct jc_shell_word word)
{
    *JC_APPEND(scanner->arena, words->items, words->count) = word;
}

static void take_word(struct scanner *scanner)
{
    const char *name = scanner->at + jc_word_length(scanner->at, "_");
    bool assigns = name > scanner->at && name[*name == '+'] == '=';
    bool is_descriptor =
        name == scanner->at + 1 && jc_is_digit(*scanner->at) && is_one_of(*name, "<>");
    struct jc_shell_command *command = &scanner->command;
    struct jc_shell_word word = read_word(scanner);
    JC_EACH (keyword, keywords, JC_COUNT(keywords)) {
        if (!command->words.count && jc_equal(*keyword, word.text))
            return;
    }
    if (!is_descriptor)
        add_word(scanner,
                 assigns && !command->words.count ? &command->assignments : &command->words, word);
}

static void end_command(struct scanner *scanner, bool keep)
{
    struct jc_shell_command *command = &scanner->command;
    struct jc_shell *shell = &scanner->shell;
    if (keep && command->assignments.count + command->words.count + command->outputs.count > 0)
        *JC_APPEND(scanner->arena, shell->commands, shell->command_count) = *command;
    *command = (struct jc_shell_command){0};
}

static void take_redirection(struct scanner *scanner)
{
    const char *sign = scanner->at;
    size_t length = strspn(sign, "<>");
    bool is_here_document = length == 2 && jc_starts_with(sign, "<<");
    scanner->at += length + is_one_of(sign[length], is_here_document ? "-" : "&|");
    scanner->at += strspn(scanner->at, " \t");
    if (*scanner->at == '(') {
        skip_piece(scanner, false, 0);
        return;
    }
    struct jc_shell_word target = read_word(scanner);
    if (is_here_document)
        *JC_APPEND(scanner->arena, scanner->pending, scanner->pending_count) =
            (struct here_document){target.text, sign[2] == '-'};
    else if (*sign == '>' && sign[length] != '&' && *target.text)
        add_word(scanner, &scanner->command.outputs, target);
}

static void take_comment(struct scanner *scanner)
{
    size_t length = strcspn(scanner->at, "\n");
    struct jc_shell_comment comment = {
        jc_copy_bytes(scanner->arena, scanner->at, length), !scanner->line_has_text,
        end_span(scanner, begin_span(scanner), scanner->at + length)};
    *JC_APPEND(scanner->arena, scanner->shell.comments, scanner->shell.comment_count) = comment;
    scanner->at += length;
}

static void skip_here_document(struct scanner *scanner, struct here_document document)
{
    size_t size = strlen(document.delimiter);
    for (bool ended = false; *scanner->at && !ended;) {
        const char *line = scanner->at + (document.strips_tabs ? strspn(scanner->at, "\t") : 0);
        size_t length = strcspn(line, "\n");
        ended = strcspn(line, "\r\n") == size && strncmp(line, document.delimiter, size) == 0;
        scanner->at = line + length + (line[length] != '\0');
    }
}

static void take_line_end(struct scanner *scanner)
{
    end_command(scanner, true);
    scanner->at++;
    JC_EACH (document, scanner->pending, scanner->pending_count)
        skip_here_document(scanner, *document);
    scanner->pending = NULL;
    scanner->pending_count = 0;
}

/* Words before "(" name a function, and those before an unmatched ")" are a pattern of `case`. */
static void take_bracket(struct scanner *scanner)
{
    bool opens = *scanner->at == '(';
    end_command(scanner, !opens && scanner->open_brackets > 0);
    if (opens && scanner->at[1] == '(') {
        skip_piece(scanner, false, 0);
        return;
    }
    scanner->open_brackets += opens ? 1 : -(scanner->open_brackets > 0);
    scanner->at++;
}

static void take_separator(struct scanner *scanner)
{
    struct jc_shell *shell = &scanner->shell;
    const char *sign = scanner->at;
    scanner->at += 1 + (sign[1] == '&');
    if (jc_starts_with(sign, "&>"))
        return;
    end_command(scanner, true);
    if (*sign == '&' && sign[1] != '&' && shell->command_count)
        shell->commands[shell->command_count - 1].in_background = true;
}

static void take_token(struct scanner *scanner)
{
    char c = *scanner->at;
    if (c == '\n') {
        take_line_end(scanner);
    } else if (c == '#') {
        take_comment(scanner);
    } else if (c == '<' || c == '>') {
        take_redirection(scanner);
    } else if (c == '(' || c == ')') {
        take_bracket(scanner);
    } else if (is_one_of(c, ";&|")) {
        take_separator(scanner);
    } else if (jc_starts_with(scanner->at, "\\\n")) {
        scanner->at += 2;
    } else {
        take_word(scanner);
    }
    scanner->line_has_text = c != '\n';
}

struct jc_strings jc_shell_interpreter(struct jc_arena *arena, const struct jc_file *script)
{
    struct jc_strings words = {0};
    if (!script || !jc_starts_with(script->bytes, "#!"))
        return words;
    const char *line = script->bytes + 2;
    struct jc_strings all = jc_split(arena, jc_copy_bytes(arena, line, strnlen(line, 256)), "\n");
    all = jc_split(arena, all.count && *line != '\n' ? all.items[0] : NULL, " \t\r");
    JC_EACH (word, all.items, all.count) {
        const char *name = jc_base_name(*word);
        if (words.count || (!jc_equal(name, "env") && **word != '-'))
            jc_strings_add(arena, &words, words.count ? *word : name);
    }
    return words;
}

struct jc_shell jc_shell_scan(struct jc_arena *arena, const struct jc_file *script)
{
    static const char *shells[] = {"sh", "bash", "zsh", "dash"};
    struct jc_strings interpreter = jc_shell_interpreter(arena, script);
    if (!interpreter.count || script->length > JC_SHELL_MAX_BYTES ||
        !jc_strings_contain((struct jc_strings){shells, JC_COUNT(shells)}, interpreter.items[0]))
        return (struct jc_shell){0};

    struct scanner scanner = {arena, script->bytes, script->bytes,
                              .cursor = {.origin = JC_FROM_SCRIPT, .line = 1, .column = 1},
                              .shell.scanned = true};
    while (*(scanner.at += strspn(scanner.at, " \t\r")))
        take_token(&scanner);
    end_command(&scanner, true);
    return scanner.shell;
}
