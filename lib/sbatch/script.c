/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Finds a script's directives (_opt_batch_script) and cuts them into words with sbatch's quoting,
 * not the shell's (get_argument). The checks of the file as a whole follow _get_script_buffer. All
 * three are in 22.05 to 26.05. */
#include <string.h>
#include <strings.h>

#include "lib/sbatch/reading.h"

/* sbatch stops looking for #PBS and #BSUB after this many lines that do not start with #
 * (xlate_batch_script). */
enum {
    MAX_OTHER_LINES = 100
};

struct scanner {
    struct jc_reading *reading;
    const char *bytes;
    size_t at;       /* the next byte */
    size_t line_end; /* its line's newline, or the end of the script */
    int line;
    size_t counted; /* the byte that `column` is for; counting goes on from here */
    int column;
    size_t part;
    char *spare; /* room for the words that are left on this line */
    struct jc_words words;
};

int jc_count_characters(const char *bytes, size_t length)
{
    int count = 0;
    for (size_t at = 0; at < length; count++) {
        uint32_t character = 0;
        size_t size = (unsigned char)bytes[at] < 0x80
                          ? 1
                          : jc_utf8_decode(bytes + at, length - at, &character);
        at += size ? size : 1;
    }
    return count;
}

static struct jc_span span_from(struct scanner *scanner, size_t start, size_t end)
{
    scanner->column +=
        jc_count_characters(scanner->bytes + scanner->counted, start - scanner->counted);
    scanner->counted = start;
    return (struct jc_span){JC_FROM_SCRIPT,
                            start,
                            end,
                            scanner->line,
                            scanner->column,
                            jc_count_characters(scanner->bytes + start, end - start),
                            NULL};
}

/* Counts from the top of the script, so it is for the few problems of the file as a whole. */
static struct jc_span locate(const struct jc_file *script, size_t start, size_t length)
{
    struct scanner scanner = {.bytes = script->bytes, .line = 1, .column = 1};
    for (size_t i = 0; i < start; i++) {
        if (script->bytes[i] == '\n') {
            scanner.line++;
            scanner.counted = i + 1;
        }
    }
    return span_from(&scanner, start, start + length);
}

static void check_first_line(struct jc_reading *reading, const struct jc_file *script)
{
    if (jc_starts_with(script->bytes, "#!"))
        return;
    struct jc_finding problem = {
        .id = "no-shebang",
        .message = "The script does not start with #! and an interpreter.",
        .hint = "Make #!/bin/bash the very first line.",
        .span = locate(script, 0, strcspn(script->bytes, "\n")),
    };
    if (strspn(script->bytes, " \t\n\v\f\r") == script->length) {
        problem.id = "empty-script";
        problem.message = "The script is empty.";
        problem.hint = "Start it with #!/bin/bash, then give the commands to run.";
        problem.span = (struct jc_span){0};
    } else if (jc_starts_with(script->bytes, JC_BYTE_ORDER_MARK "#!")) {
        problem.message = "An invisible byte order mark stands before #!.";
        problem.hint = "Save the script as UTF-8 without a BOM.";
        problem.span = problem.replaced = locate(script, 0, strlen(JC_BYTE_ORDER_MARK));
        problem.replacement = "";
    }
    jc_reading_report(reading, problem);
}

static void check_bytes(struct jc_reading *reading, const struct jc_file *script)
{
    const char *nul = memchr(script->bytes, '\0', script->length);
    if (nul)
        jc_reading_report(reading, (struct jc_finding){
                                       .id = "nul-byte",
                                       .message = "The script holds a NUL byte.",
                                       .hint = "Submit a text file, saved as UTF-8.",
                                       .span = locate(script, (size_t)(nul - script->bytes), 1),
                                   });
    const char *crlf = memmem(script->bytes, script->length, "\r\n", 2);
    if (crlf)
        jc_reading_report(reading, (struct jc_finding){
                                       .id = "dos-line-ends",
                                       .message = "The script has DOS line ends (\\r\\n).",
                                       .hint = "Convert it with dos2unix, or sed -i 's/\\r$//'.",
                                       .span = locate(script, (size_t)(crlf - script->bytes), 1),
                                   });
}

/* NUL at the end of the line. */
static char peek(const struct scanner *scanner)
{
    if (scanner->at < scanner->line_end)
        return scanner->bytes[scanner->at];
    return '\0';
}

static void skip_spaces(struct scanner *scanner)
{
    while (jc_is_space(peek(scanner)))
        scanner->at++;
}

static bool at_keyword(const struct scanner *scanner, const char *keyword)
{
    const char *text = scanner->bytes + scanner->at;
    size_t length = strlen(keyword);
    return strncasecmp(text, keyword, length) == 0 && (!text[length] || jc_is_space(text[length]));
}

static bool at_separator(const struct scanner *scanner)
{
    return at_keyword(scanner, "hetjob") || at_keyword(scanner, "packjob");
}

/* Copies one word to `spare`. Returns the quote that is still open, or NUL. */
static char unquote(struct scanner *scanner)
{
    bool escapes_space = scanner->reading->release >= 2405;
    bool escaped = false;
    char quote = '\0';
    for (char c = 0; (c = peek(scanner)); scanner->at++) {
        if (!quote &&
            (escaped ? jc_is_space(c) && !(escapes_space && c == ' ') : jc_is_space(c) || c == '#'))
            break;
        if (!escaped && c == quote)
            quote = '\0';
        else if (!escaped && !quote && (c == '"' || c == '\''))
            quote = c;
        else if (escaped || c != '\\')
            *scanner->spare++ = c;
        escaped = !escaped && c == '\\';
    }
    *scanner->spare++ = '\0';
    return quote;
}

/* False at the end of what sbatch reads of the line: it also stops at a comment, at an empty word
 * and at "hetjob". */
static bool read_word(struct scanner *scanner)
{
    struct jc_reading *reading = scanner->reading;
    skip_spaces(scanner);
    if (!peek(scanner) || at_separator(scanner))
        return false;
    jc_reading_limit(reading, scanner->words.count < JC_MAX_WORDS, "100000 words in directives");
    size_t start = scanner->at;
    const char *text = scanner->spare;
    char quote = unquote(scanner);
    struct jc_span span = span_from(scanner, start, scanner->at);
    if (quote)
        jc_reading_report(reading,
                          (struct jc_finding){
                              .id = "unmatched-quote",
                              .message = jc_format(reading->arena, "A %c is never closed.", quote),
                              .hint = "Close it on the same line, or put a backslash before it.",
                              .span = span,
                          });
    if (scanner->bytes[start] == ':')
        jc_reading_report(reading, (struct jc_finding){
                                       .id = "stray-word",
                                       .message = "A word of a directive cannot start with ':'.",
                                       .hint = "Separate the parts of a heterogeneous job with a "
                                               "line that says #SBATCH hetjob.",
                                       .span = span,
                                   });
    else if (*text)
        *JC_APPEND(reading->arena, scanner->words.items, scanner->words.count) =
            (struct jc_word){text, span, scanner->part};
    return *text;
}

static void read_words(struct scanner *scanner)
{
    scanner->spare = jc_alloc(scanner->reading->arena, scanner->line_end - scanner->at + 2, 1);
    while (read_word(scanner))
        continue;
}

static void read_directive(struct scanner *scanner, size_t marker_length)
{
    struct jc_arena *arena = scanner->reading->arena;
    struct jc_submission *submission = scanner->reading->submission;
    struct jc_span span = span_from(scanner, scanner->at, scanner->line_end);
    scanner->at += marker_length;
    skip_spaces(scanner);
    scanner->part += at_separator(scanner);
    *JC_APPEND(arena, submission->directives, submission->directive_count) =
        (struct jc_directive){span, scanner->part};
    jc_reading_limit(scanner->reading, submission->directive_count <= JC_MAX_WORDS,
                     "100000 directives");
    read_words(scanner);
}

/* False if the line is a command. */
static bool read_line(struct scanner *scanner)
{
    static const char *const markers[] = {"#SBATCH", "#SLURM"};
    JC_EACH (marker, markers, JC_COUNT(markers)) {
        if (jc_starts_with(scanner->bytes + scanner->at, *marker)) {
            read_directive(scanner, strlen(*marker));
            return true;
        }
    }
    skip_spaces(scanner);
    return scanner->at == scanner->line_end || peek(scanner) == '#';
}

static void enter_line(struct scanner *scanner, size_t start)
{
    size_t length = scanner->reading->invocation->script->length;
    const char *newline = memchr(scanner->bytes + start, '\n', length - start);
    scanner->line_end = newline ? (size_t)(newline - scanner->bytes) : length;
    scanner->at = scanner->counted = start;
    scanner->line++;
    scanner->column = 1;
}

bool jc_read_marked_lines(struct jc_reading *reading, const char *marker, struct jc_words *words)
{
    const struct jc_file *script = reading->invocation->script;
    struct scanner scanner = {.reading = reading, .bytes = script->bytes};
    bool found = false;
    int other_lines = 0;
    for (size_t start = 0; start < script->length && other_lines <= MAX_OTHER_LINES;
         start = scanner.line_end + 1) {
        enter_line(&scanner, start);
        other_lines += script->bytes[start] != '#';
        if (jc_starts_with(script->bytes + start, marker)) {
            found = true;
            scanner.at += strlen(marker);
            read_words(&scanner);
        }
    }
    *words = scanner.words;
    return found;
}

struct jc_words jc_read_script(struct jc_reading *reading)
{
    const struct jc_file *script = reading->invocation->script;
    check_first_line(reading, script);
    check_bytes(reading, script);

    struct scanner scanner = {.reading = reading, .bytes = script->bytes};
    size_t start = jc_byte_order_mark_length(script->bytes);
    for (; start < script->length; start = scanner.line_end + 1) {
        enter_line(&scanner, start);
        if (!read_line(&scanner))
            break;
    }
    reading->submission->body = start < script->length ? start : script->length;
    return scanner.words;
}
