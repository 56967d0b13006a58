/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Follows _valid_array_inx (22.05 to 26.05), which reads each range with _parse_array_tok in 22.05
 * and with slurm_parse_array_tok in 24.11 and 26.05. */
#include "lib/syntax/array.h"

#include <string.h>

#include "lib/syntax/scan.h"

enum {
    WORD_BITS = 64,
    /* Enough to mark every possible index 16 times over. */
    MOST_WORDS_MARKED = 1000000
};

/* `last` is itself one of the indices. */
struct range {
    int64_t first;
    int64_t last;
    int64_t step;
};

static int64_t scan_index(const char **cursor)
{
    int64_t index = jc_scan_loosely(cursor);
    *cursor += **cursor == ']';
    return index;
}

static bool more_ranges(const char **cursor)
{
    *cursor += strspn(*cursor, ",");
    return **cursor != '\0';
}

/* Slurm does not check that brackets come in pairs, and ignores the text from a `%` to the next
 * comma. */
static const char *scan_range(const char **cursor, struct range *range)
{
    *cursor += **cursor == '[';
    int64_t first = scan_index(cursor);
    *range = (struct range){first, first, 1};
    if (**cursor == '-') {
        ++*cursor;
        range->last = scan_index(cursor);
        if (**cursor == ':') {
            ++*cursor;
            range->step = scan_index(cursor);
        }
    }
    if (**cursor == '%')
        *cursor += strcspn(*cursor, ",");
    if (**cursor && **cursor != ',')
        return "expected indices such as 1-10, 1,3,5 or 0-20:2, then an optional %LIMIT";
    if (first < 0)
        return "an index cannot be negative";
    if (range->last < first)
        return "a range ends before it starts";
    if (range->last > JC_ARRAY_MAX_INDEX)
        return "an index is over 4000000, the most that Slurm allows";
    if (range->step < 1 || range->step > JC_ARRAY_MAX_INDEX)
        return "a step must be from 1 to 4000000";
    range->last -= (range->last - first) % range->step;
    return NULL;
}

static int64_t range_size(struct range range)
{
    return (range.last - range.first) / range.step + 1;
}

/* Sets the range's bits a word at a time, and returns how many of them were not yet set. */
static int64_t mark(uint64_t *words, struct range range)
{
    uint64_t pattern = 0;
    for (int64_t bit = 0; bit < WORD_BITS; bit += range.step)
        pattern |= (uint64_t)1 << bit;
    int64_t added = 0;
    for (int64_t index = range.first; index <= range.last;) {
        uint64_t *word = &words[index / WORD_BITS];
        uint64_t bits = pattern << index % WORD_BITS;
        if (index / WORD_BITS == range.last / WORD_BITS)
            bits &= UINT64_MAX >> (WORD_BITS - 1 - range.last % WORD_BITS);
        added += __builtin_popcountll(bits & ~*word);
        *word |= bits;
        index += range.step * __builtin_popcountll(bits);
    }
    return added;
}

/* A bit for each index of a valid `text`. Sets the array's size to their number. */
static const uint64_t *mark_all(struct jc_arena *arena, const char *text, struct jc_array *array)
{
    uint64_t *words = JC_NEW_ARRAY(arena, uint64_t, (size_t)array->highest / WORD_BITS + 1);
    struct range range;
    array->size = 0;
    while (more_ranges(&text) && !scan_range(&text, &range))
        array->size += mark(words, range);
    return words;
}

static int64_t read_throttle(const char *text)
{
    const char *cursor = strchr(text, '%');
    if (!cursor)
        return 0;
    cursor++;
    return jc_max(jc_scan_loosely(&cursor), 0);
}

const char *jc_array_parse(struct jc_arena *arena, const char *text, struct jc_array *array)
{
    struct jc_array found = {.lowest = JC_ARRAY_MAX_INDEX, .highest = -1};
    bool ascending = true;
    int64_t words = 0;
    *array = (struct jc_array){0};
    for (const char *cursor = text; more_ranges(&cursor);) {
        struct range range;
        const char *problem = scan_range(&cursor, &range);
        if (problem)
            return problem;
        ascending = ascending && range.first > found.highest;
        found.size += range_size(range);
        found.lowest = jc_min(found.lowest, range.first);
        found.highest = jc_max(found.highest, range.last);
        words += jc_min(range_size(range), (range.last - range.first) / WORD_BITS + 2);
    }
    if (!ascending && words > MOST_WORDS_MARKED)
        return "too many of its ranges overlap; name each index once";
    if (!ascending)
        mark_all(arena, text, &found);
    /* Slurm takes a list of nothing but commas as one plain job. */
    *array = found.size ? found : (struct jc_array){.size = 1};
    array->throttle = read_throttle(text);
    return NULL;
}

/* The index that has `count` - 1 others below it. */
static int64_t nth_index(const uint64_t *words, int64_t count)
{
    int64_t word = 0;
    for (; __builtin_popcountll(words[word]) < count; word++)
        count -= __builtin_popcountll(words[word]);
    uint64_t bits = words[word];
    while (--count > 0)
        bits &= bits - 1;
    return word * WORD_BITS + __builtin_ctzll(bits);
}

static void add_number(struct jc_buffer *list, const char *before, int64_t number)
{
    jc_buffer_add(list, before);
    jc_buffer_add_number(list, number, 0);
}

static void add_range(struct jc_buffer *list, struct range range)
{
    add_number(list, list->length ? "," : "", range.first);
    if (range.last > range.first)
        add_number(list, "-", range.last);
    if (range.last > range.first && range.step > 1)
        add_number(list, ":", range.step);
}

const char *jc_array_first(struct jc_arena *arena, const char *text, int64_t count)
{
    struct jc_array array;
    if (jc_array_parse(arena, text, &array) || count < 1 || count >= array.size)
        return text;
    int64_t highest = nth_index(mark_all(arena, text, &array), count);
    struct jc_buffer list = {.arena = arena};
    struct range range;
    while (more_ranges(&text) && !scan_range(&text, &range)) {
        if (range.first > highest)
            continue;
        range.last = jc_min(range.last, highest - (highest - range.first) % range.step);
        add_range(&list, range);
    }
    if (array.throttle)
        add_number(&list, "%", array.throttle);
    return jc_buffer_text(&list);
}
