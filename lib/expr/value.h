/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The types and values of the rule language. Types are settled when a rule is loaded, so a value
 * does not carry its own. */
#ifndef JC_EXPR_VALUE_H
#define JC_EXPR_VALUE_H

#include "lib/base/map.h"
#include "lib/base/number.h"
#include "lib/base/text.h"
#include "lib/job/request.h"

enum jc_kind {
    JC_KIND_FLAG,
    JC_KIND_NUMBER,
    JC_KIND_TIME,      /* minutes */
    JC_KIND_SIZE,      /* MiB */
    JC_KIND_UNLIMITED, /* of the word `unlimited`, which suits a number, a time or a size */
    JC_KIND_TEXT,
    JC_KIND_LIST,
    JC_KIND_TABLE,
    JC_KIND_RECORD,
};

/* Beyond this a double no longer holds every whole number. */
#define JC_LARGEST_EXACT ((int64_t)1 << 53)

struct jc_value {
    union {
        double number; /* 0 or 1 for a flag; infinite for unlimited */
        const char *text;
        const struct jc_value *items;
        const struct jc_table *table;
        const void *record;
        const char *missing; /* if unknown: the fact that is lacking */
    };
    uint32_t count; /* of items */
    bool unknown;
    bool indexed; /* see jc_index_of() */
};

/* A data file may list thousands of names, which `in` and `like` then find without a search. */
struct jc_text_index {
    struct jc_map plain;    /* the texts that, as globs, match only themselves */
    struct jc_map wild;     /* the others */
    struct jc_value *globs; /* those others in order */
    size_t glob_count;
    struct jc_value items[];
};

/* The same list of texts, with an index if it is long. */
struct jc_value jc_with_index(struct jc_arena *arena, struct jc_value texts);
/* NULL for a list that has none. */
const struct jc_text_index *jc_index_of(struct jc_value list);

/* Start with `{0}`. */
struct jc_table {
    struct jc_map values;
    struct jc_value *keys;            /* texts, in the order in which they were put */
    const struct jc_value *otherwise; /* for any other key; may be NULL */
    /* If it can also be read as a record: that record's members, and their values. */
    const struct jc_member *members;
    const struct jc_value *fields;
};

void jc_table_put(struct jc_arena *arena, struct jc_table *table, const char *key,
                  struct jc_value value);

/* What an expression looks at. */
struct jc_reads {
    jc_fields fields;
    unsigned needs;  /* a set of jc_need */
    jc_fields given; /* those of `fields` of which it asks whether the user gave them */
    /* The fields whose recorded values are enough to know the value for a past job. In a member, 0
     * stands for all of `fields` that are not `given`. */
    jc_fields recorded;
};

static inline void jc_reads_add(struct jc_reads *reads, struct jc_reads more)
{
    reads->fields |= more.fields;
    reads->needs |= more.needs;
    reads->given |= more.given;
    reads->recorded |= more.recorded;
}

/* One name in a record. `context` is what jc_expr_evaluate() was given. */
struct jc_member {
    const char *name;
    const struct jc_type *type;
    struct jc_value (*get)(void *context, const void *record, const struct jc_member *member);
    struct jc_reads reads;
    size_t index;                     /* for `get` to use */
    struct jc_value constant;         /* the value, if there is no `get` */
    const char *names;                /* what its texts name, such as "partition"; may be NULL */
    const struct jc_expr *definition; /* if it names an expression that `get` evaluates */
};

/* The `get` of a record that is an array of values, as those of a rule file's tables are. */
struct jc_value jc_stored_field(void *context, const void *record, const struct jc_member *member);

struct jc_type {
    enum jc_kind kind;
    /* Of a list or a table; NULL for an empty one, which suits any. A record has one if all of its
     * members are alike, so that it can be indexed. */
    const struct jc_type *item;
    const struct jc_member *members;
    size_t member_count;
    const struct jc_type *record; /* of a table that can also be read as a record */
    struct jc_map places;         /* the members by name, if jc_add_member() added many */
};

extern const struct jc_type jc_flag_type, jc_number_type, jc_time_type, jc_size_type,
    jc_unlimited_type, jc_text_type, jc_texts_type;

const struct jc_type *jc_list_type(struct jc_arena *arena, const struct jc_type *item);

/* A type that suits both, or NULL. */
const struct jc_type *jc_common_type(const struct jc_type *a, const struct jc_type *b);
bool jc_is_numeric(const struct jc_type *type);
/* "a time", "a list of texts". */
const char *jc_type_name(struct jc_arena *arena, const struct jc_type *type);

/* NULL if `record` has none of that name. */
const struct jc_member *jc_find_member(const struct jc_type *record, const char *name);

/* A record with no members. Only such a record can be added to, with names that it lacks. */
struct jc_type *jc_record_type(struct jc_arena *arena);
void jc_add_member(struct jc_arena *arena, struct jc_type *record, struct jc_member member);

static inline struct jc_value jc_number(double number)
{
    return (struct jc_value){.number = number};
}

static inline struct jc_value jc_flag(bool on)
{
    return jc_number(on ? 1 : 0);
}

static inline bool jc_is_true(struct jc_value flag)
{
    return !flag.unknown && flag.number != 0;
}

/* NULL gives the empty text. */
static inline struct jc_value jc_text(const char *text)
{
    return (struct jc_value){.text = text ? text : ""};
}

static inline struct jc_value jc_unknown(const char *missing)
{
    return (struct jc_value){.missing = missing, .unknown = true};
}

static inline struct jc_value jc_list(const struct jc_value *items, size_t count)
{
    return (struct jc_value){.items = items, .count = (uint32_t)count};
}

struct jc_value jc_texts(struct jc_arena *arena, struct jc_strings texts);

/* To and from the library's whole numbers, with JC_UNLIMITED. A fraction is rounded up. */
struct jc_value jc_whole(int64_t number);
int64_t jc_round_up(struct jc_value value);

/* A value for a sentence ("72 hours", "a, b"), or as an option takes it ("3-00:00:00", "a,b"). */
enum jc_style {
    JC_IN_WORDS,
    JC_AS_OPTION
};

const char *jc_value_text(struct jc_arena *arena, const struct jc_type *type, struct jc_value value,
                          enum jc_style style);

#endif
