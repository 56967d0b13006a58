/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Strings: copying, formatting, building, splitting, and showing a user's text safely. */
#ifndef JC_BASE_TEXT_H
#define JC_BASE_TEXT_H

#include <stdarg.h>
#include <stdint.h>
#include <string.h>

#include "lib/base/arena.h"

/* jc_copy() passes NULL through. jc_copy_bytes() copies exactly `length` bytes and adds a NUL. */
char *jc_copy(struct jc_arena *arena, const char *text);
char *jc_copy_bytes(struct jc_arena *arena, const char *bytes, size_t length);
char *jc_format(struct jc_arena *arena, const char *format, ...) JC_PRINTF(2, 3);
char *jc_vformat(struct jc_arena *arena, const char *format, va_list arguments) JC_PRINTF(2, 0);

/* A copy with its ASCII letters in one case, whatever the locale. */
char *jc_recase(struct jc_arena *arena, const char *text, bool lower);

/* NULL equals only NULL. */
bool jc_equal(const char *a, const char *b);
bool jc_starts_with(const char *text, const char *prefix);

/* ASCII classes, which unlike <ctype.h> do not depend on the locale. */
static inline bool jc_is_digit(char c)
{
    return c >= '0' && c <= '9';
}

static inline bool jc_is_letter(char c)
{
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

static inline bool jc_is_space(char c)
{
    return c == ' ' || (c >= '\t' && c <= '\r');
}

/* How many letters, digits and `marks` the text starts with. */
size_t jc_word_length(const char *text, const char *marks);

/* False for the later bytes of a UTF-8 character. */
static inline bool jc_starts_character(char byte)
{
    return ((unsigned char)byte & 0xc0U) != 0x80;
}

#define JC_BYTE_ORDER_MARK "\xef\xbb\xbf"

/* The length of the one that `text` starts with, or 0. */
size_t jc_byte_order_mark_length(const char *text);

/* Text that grows. Start with `{.arena = arena}`. */
struct jc_buffer {
    struct jc_arena *arena;
    char *bytes;
    size_t length;
    size_t capacity;
};

void jc_buffer_add(struct jc_buffer *buffer, const char *text);
void jc_buffer_add_bytes(struct jc_buffer *buffer, const char *bytes, size_t length);
void jc_buffer_format(struct jc_buffer *buffer, const char *format, ...) JC_PRINTF(2, 3);
/* Never NULL. */
const char *jc_buffer_text(const struct jc_buffer *buffer);

struct jc_strings {
    const char **items;
    size_t count;
};

/* Keeps the pointer, not a copy. The list must have begun empty or come from jc_split(). */
void jc_strings_add(struct jc_arena *arena, struct jc_strings *list, const char *text);
/* The same, unless the list has it already. */
void jc_strings_add_once(struct jc_arena *arena, struct jc_strings *list, const char *text);
bool jc_strings_contain(struct jc_strings list, const char *text);
/* Cuts at any of `separators` and drops empty pieces. NULL gives an empty list. */
struct jc_strings jc_split(struct jc_arena *arena, const char *text, const char *separators);
const char *jc_join(struct jc_arena *arena, struct jc_strings list, const char *separator);
/* "a, b or c", where `conjunction` is "or". */
const char *jc_join_words(struct jc_arena *arena, struct jc_strings list, const char *conjunction);

/* "1 node", "2 nodes". */
const char *jc_counted(struct jc_arena *arena, int64_t count, const char *noun);

/* Decodes the character at `bytes` and returns its size, or 0 if it is not valid UTF-8. */
size_t jc_utf8_decode(const char *bytes, size_t length, uint32_t *character);

/* A byte that is not valid UTF-8 reads as this plus its value, which is no real character. */
#define JC_STRAY_BYTE 0x110000U

/* Returns the character at `*text`, which must not be at its end, and moves past it. */
static inline uint32_t jc_take_character(const char **text)
{
    uint32_t character = (unsigned char)**text;
    size_t size = character < 0x80 ? 1 : jc_utf8_decode(*text, strnlen(*text, 4), &character);
    *text += size ? size : 1;
    return size ? character : JC_STRAY_BYTE + character;
}

/* Whether a character shows as a blank or as nothing: spaces of all widths, controls, direction
 * marks, and the no-break space of Latin-1. */
static inline bool jc_is_blank_character(uint32_t c)
{
    return c <= ' ' || c == 0xa0 || (c >= 0x2000 && c <= 0x200f) || (c >= 0x202a && c <= 0x202f) ||
           c == 0x2060 || c == 0x3000 || c == 0xfeff || c == JC_STRAY_BYTE + 0xa0;
}

/* `text` as one line of valid UTF-8: control characters and stray bytes become \n or \x1b. */
const char *jc_printable(struct jc_arena *arena, const char *text);
/* The same, cut short with "..." if it would swamp a message. */
const char *jc_excerpt(struct jc_arena *arena, const char *text);

/* `word` as it must be typed in a shell. */
const char *jc_shell_word(struct jc_arena *arena, const char *word);

/* A hash that is the same on every machine, for files and logs to keep. */
uint32_t jc_fingerprint(const char *text);
/* The hash of what `hash` was made from, followed by `text`. */
uint32_t jc_fingerprint_more(uint32_t hash, const char *text);

/* "FILE:LINE:COLUMN: MESSAGE" on one line, leaving out what is not known. Needs no arena, so it can
 * report that memory ran out. A longer text is cut short. */
struct jc_error_text {
    char text[2048];
};

struct jc_error_text jc_error_text(const struct jc_error *error);

#endif
