/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "lib/base/text.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

enum {
    EXCERPT_LENGTH = 80,
    SHORT_TEXT = 256,
    LONGEST_ESCAPE = sizeof "\\u2028"
};

char *jc_copy_bytes(struct jc_arena *arena, const char *bytes, size_t length)
{
    char *copy = jc_alloc(arena, length + 1, 1);
    return length ? memcpy(copy, bytes, length) : copy;
}

char *jc_copy(struct jc_arena *arena, const char *text)
{
    return text ? jc_copy_bytes(arena, text, strlen(text)) : NULL;
}

char *jc_vformat(struct jc_arena *arena, const char *format, va_list arguments)
{
    char first[SHORT_TEXT];
    va_list copy;
    va_copy(copy, arguments);
    // NOLINTNEXTLINE(clang-analyzer-valist.Uninitialized): the analyzer loses track of va_copy
    int length = vsnprintf(first, sizeof first, format, copy);
    va_end(copy);
    if (length < 0)
        jc_fail_memory(arena);
    if ((size_t)length < sizeof first)
        return jc_copy_bytes(arena, first, (size_t)length);
    char *text = jc_alloc(arena, (size_t)length + 1, 1);
    (void)vsnprintf(text, (size_t)length + 1, format, arguments);
    return text;
}

char *jc_format(struct jc_arena *arena, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text = jc_vformat(arena, format, arguments);
    va_end(arguments);
    return text;
}

char *jc_recase(struct jc_arena *arena, const char *text, bool lower)
{
    char *copy = jc_copy_bytes(arena, text, strlen(text));
    for (char *c = copy; *c; c++) {
        if (jc_is_letter(*c) && (*c < 'a') == lower)
            *c = (char)(*c + (lower ? 'a' - 'A' : 'A' - 'a'));
    }
    return copy;
}

bool jc_equal(const char *a, const char *b)
{
    return a == b || (a && b && *a == *b && strcmp(a, b) == 0);
}

bool jc_starts_with(const char *text, const char *prefix)
{
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

size_t jc_word_length(const char *text, const char *marks)
{
    const char *c = text;
    while (jc_is_letter(*c) || jc_is_digit(*c) || (*c && strchr(marks, *c)))
        c++;
    return (size_t)(c - text);
}

size_t jc_byte_order_mark_length(const char *text)
{
    return jc_starts_with(text, JC_BYTE_ORDER_MARK) ? strlen(JC_BYTE_ORDER_MARK) : 0;
}

void jc_buffer_add_bytes(struct jc_buffer *buffer, const char *bytes, size_t length)
{
    if (!buffer->bytes || buffer->length + length >= buffer->capacity) {
        buffer->capacity = 2 * (buffer->length + length) + 32;
        char *larger = jc_alloc(buffer->arena, buffer->capacity, 1);
        if (buffer->bytes)
            memcpy(larger, buffer->bytes, buffer->length);
        buffer->bytes = larger;
    }
    if (length)
        memcpy(buffer->bytes + buffer->length, bytes, length);
    buffer->length += length;
    buffer->bytes[buffer->length] = '\0';
}

void jc_buffer_add(struct jc_buffer *buffer, const char *text)
{
    jc_buffer_add_bytes(buffer, text, strlen(text));
}

void jc_buffer_format(struct jc_buffer *buffer, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *text = jc_vformat(buffer->arena, format, arguments);
    va_end(arguments);
    jc_buffer_add(buffer, text);
}

const char *jc_buffer_text(const struct jc_buffer *buffer)
{
    return buffer->bytes ? buffer->bytes : "";
}

void jc_strings_add(struct jc_arena *arena, struct jc_strings *list, const char *text)
{
    *JC_APPEND(arena, list->items, list->count) = text;
}

void jc_strings_add_once(struct jc_arena *arena, struct jc_strings *list, const char *text)
{
    if (!jc_strings_contain(*list, text))
        jc_strings_add(arena, list, text);
}

bool jc_strings_contain(struct jc_strings list, const char *text)
{
    JC_EACH (item, list.items, list.count) {
        if (jc_equal(*item, text))
            return true;
    }
    return false;
}

struct jc_strings jc_split(struct jc_arena *arena, const char *text, const char *separators)
{
    struct jc_strings pieces = {0};
    while (text && *text) {
        size_t length = strcspn(text, separators);
        if (length)
            jc_strings_add(arena, &pieces, jc_copy_bytes(arena, text, length));
        text += length ? length : 1;
    }
    return pieces;
}

static const char *join(struct jc_arena *arena, struct jc_strings list, const char *separator,
                        const char *last_separator)
{
    struct jc_buffer joined = {.arena = arena};
    for (size_t i = 0; i < list.count; i++) {
        if (i > 0)
            jc_buffer_add(&joined, i + 1 == list.count ? last_separator : separator);
        jc_buffer_add(&joined, list.items[i]);
    }
    return jc_buffer_text(&joined);
}

const char *jc_join(struct jc_arena *arena, struct jc_strings list, const char *separator)
{
    return join(arena, list, separator, separator);
}

const char *jc_join_words(struct jc_arena *arena, struct jc_strings list, const char *conjunction)
{
    return join(arena, list, ", ", jc_format(arena, " %s ", conjunction));
}

const char *jc_counted(struct jc_arena *arena, int64_t count, const char *noun)
{
    return jc_format(arena, "%" PRId64 " %s%s", count, noun, count == 1 ? "" : "s");
}

size_t jc_utf8_decode(const char *bytes, size_t length, uint32_t *character)
{
    static const uint32_t smallest[] = {0, 0, 0x80, 0x800, 0x10000};
    uint32_t value = length ? (unsigned char)bytes[0] : 0xff;
    *character = value;
    if (value < 0x80)
        return 1;
    size_t size = 2 + (size_t)(value >= 0xe0) + (size_t)(value >= 0xf0);
    if (value < 0xc0 || value > 0xf4 || size > length)
        return 0;
    value &= 0x7fU >> size;
    for (size_t i = 1; i < size; i++) {
        if (jc_starts_character(bytes[i]))
            return 0;
        value = value << 6U | ((unsigned char)bytes[i] & 0x3fU);
    }
    if (value < smallest[size] || value > 0x10ffff || (value >= 0xd800 && value <= 0xdfff))
        return 0;
    *character = value;
    return size;
}

/* Controls, and the characters that break a line or set the direction of text. */
static bool is_unprintable(uint32_t c)
{
    return c < ' ' || (c >= 0x7f && c < 0xa0) || (c >= 0x2028 && c <= 0x202e) ||
           (c >= 0x2066 && c <= 0x2069) || c == 0x061c || c == 0x200e || c == 0x200f;
}

/* Writes the character at `text` in printable form, and returns how many bytes it stood for. */
static size_t escape_one(const char *text, char shown[LONGEST_ESCAPE])
{
    uint32_t c = 0;
    size_t size = jc_utf8_decode(text, strnlen(text, 4), &c);
    if (size && !is_unprintable(c)) {
        memcpy(shown, text, size);
        shown[size] = '\0';
    } else if (c == '\n' || c == '\r' || c == '\t') {
        (void)snprintf(shown, LONGEST_ESCAPE, "\\%c", "tn..r"[c - '\t']);
    } else if (size > 1) {
        (void)snprintf(shown, LONGEST_ESCAPE, "\\u%04x", (unsigned)c & 0xffffU);
    } else {
        (void)snprintf(shown, LONGEST_ESCAPE, "\\x%02x", (unsigned)c & 0xffU);
    }
    return size ? size : 1;
}

static const char *escape(struct jc_arena *arena, const char *text, size_t most)
{
    struct jc_buffer out = {.arena = arena};
    while (*text && out.length < most) {
        char shown[LONGEST_ESCAPE];
        text += escape_one(text, shown);
        jc_buffer_add(&out, shown);
    }
    if (*text)
        jc_buffer_add(&out, "...");
    return jc_buffer_text(&out);
}

const char *jc_printable(struct jc_arena *arena, const char *text)
{
    const char *c = text;
    while (*c >= ' ' && *c <= '~')
        c++;
    return *c ? escape(arena, text, SIZE_MAX) : text;
}

const char *jc_excerpt(struct jc_arena *arena, const char *text)
{
    return escape(arena, text, EXCERPT_LENGTH);
}

struct jc_error_text jc_error_text(const struct jc_error *error)
{
    struct jc_error_text raw;
    struct jc_position at = error->at;
    if (at.file && at.line)
        (void)snprintf(raw.text, sizeof raw.text, "%s:%d:%d: %s", at.file, at.line, at.column,
                       error->message);
    else
        (void)snprintf(raw.text, sizeof raw.text, "%s%s%s", at.file ? at.file : "",
                       at.file ? ": " : "", error->message);

    struct jc_error_text shown = {""};
    char *end = shown.text;
    for (const char *c = raw.text; *c && end + LONGEST_ESCAPE <= shown.text + sizeof shown.text;) {
        c += escape_one(c, end);
        end += strlen(end);
    }
    return shown;
}

const char *jc_shell_word(struct jc_arena *arena, const char *word)
{
    if (*word && !word[jc_word_length(word, "%+,-./:=@_[]")])
        return word;
    struct jc_buffer quoted = {.arena = arena};
    for (const char *c = word; *c; c++)
        jc_buffer_add(&quoted, *c == '\'' ? "'\\''" : (char[]){*c, '\0'});
    return jc_format(arena, "'%s'", jc_buffer_text(&quoted));
}

/* FNV-1a. */
uint32_t jc_fingerprint(const char *text)
{
    return jc_fingerprint_more(UINT32_C(2166136261), text);
}

uint32_t jc_fingerprint_more(uint32_t hash, const char *text)
{
    for (; *text; text++)
        hash = (hash ^ (unsigned char)*text) * UINT32_C(16777619);
    return hash;
}
