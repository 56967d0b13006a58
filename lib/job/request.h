/* What a user asked Slurm for, in one form whichever release, client or file it came from.
 * fields.def lists the fields. Numbers that were not given are JC_UNSET, and texts NULL. */
#ifndef JC_JOB_REQUEST_H
#define JC_JOB_REQUEST_H

#include "lib/base/number.h"
#include "lib/base/text.h"

enum jc_field {
#define FIELD(NAME, name, TYPE, option, access) JC_FIELD_##NAME,
#include "lib/job/fields.def"
#undef FIELD
    JC_FIELD_COUNT,
    JC_NO_FIELD = JC_FIELD_COUNT
};

/* A set of fields. */
typedef uint64_t jc_fields;
#define JC_FIELD_BIT(field) ((jc_fields)1 << (unsigned)(field))
#define JC_BIT(NAME) JC_FIELD_BIT(JC_FIELD_##NAME)

/* Those that choose a partition. */
#define JC_PLACE_FIELDS (JC_BIT(PARTITION) | JC_BIT(RESERVATION))
#define JC_CPU_FIELDS (JC_BIT(CPUS_PER_TASK) | JC_BIT(CPUS_PER_GPU))
#define JC_NODE_FIELDS (JC_BIT(MIN_NODES) | JC_BIT(MAX_NODES))
#define JC_MEMORY_FIELDS (JC_BIT(MEM) | JC_BIT(MEM_PER_CPU) | JC_BIT(MEM_PER_GPU))
#define JC_GRES_FIELDS                                                                             \
    (JC_BIT(GRES) | JC_BIT(GRES_PER_JOB) | JC_BIT(GRES_PER_SOCKET) | JC_BIT(GRES_PER_TASK))
/* Whatever bears on where a job can run and how large it is. A difference of two bits is a run of
 * rows in fields.def: here from constraint up to, but without, switches. */
#define JC_SIZE_FIELDS ((JC_BIT(SWITCHES) - JC_BIT(CONSTRAINT)) | JC_PLACE_FIELDS)

/* JC_NO_FIELD if the set is empty. */
static inline enum jc_field jc_first_field(jc_fields fields)
{
    return (enum jc_field)__builtin_ctzll(fields | JC_FIELD_BIT(JC_NO_FIELD));
}

/* Loops with `field` as each member of `fields`, which is evaluated on each round. */
// NOLINTBEGIN(bugprone-macro-parentheses): `field` is a name being declared
#define JC_EACH_FIELD(field, fields)                                                               \
    for (enum jc_field field = jc_first_field(fields); field != JC_NO_FIELD;                       \
         field = jc_first_field((fields) & ~(JC_FIELD_BIT(field + 1) - 1)))
// NOLINTEND(bugprone-macro-parentheses)

/* MINUTES may be JC_UNLIMITED, SIZE is in MiB, and FLAG is 0 or 1. */
enum jc_field_type {
    JC_FIELD_TYPE_NUMBER,
    JC_FIELD_TYPE_MINUTES,
    JC_FIELD_TYPE_SIZE,
    JC_FIELD_TYPE_FLAG,
    JC_FIELD_TYPE_TEXT
};

typedef int64_t jc_member_NUMBER, jc_member_MINUTES, jc_member_SIZE, jc_member_FLAG;
typedef const char *jc_member_TEXT;

/* Does not own its texts. */
struct jc_request {
#define FIELD(NAME, name, TYPE, option, access) jc_member_##TYPE name;
#include "lib/job/fields.def"
#undef FIELD
};

/* Every field unset: copy it to start a request. */
extern const struct jc_request jc_empty_request;

struct jc_field_info {
    const char *name;
    const char *option; /* NULL if no option sets the field */
    size_t offset;
    enum jc_field_type type;
    bool writable;
};

extern const struct jc_field_info jc_field_table[JC_FIELD_COUNT];

/* JC_NO_FIELD if there is none of that name. */
enum jc_field jc_field_named(const char *name);

/* One field's value. The member that its type does not use is JC_UNSET or NULL. */
struct jc_field_value {
    int64_t number;
    const char *text;
};

#define JC_NUMBER_VALUE(value) ((struct jc_field_value){(value), NULL})
#define JC_TEXT_VALUE(value) ((struct jc_field_value){JC_UNSET, (value)})
#define JC_NO_VALUE JC_TEXT_VALUE(NULL)

struct jc_field_value jc_request_get(const struct jc_request *request, enum jc_field field);
void jc_request_set(struct jc_request *request, enum jc_field field, struct jc_field_value value);

/* The fields that are set, and the fields in which two requests differ. */
jc_fields jc_request_given(const struct jc_request *request);
jc_fields jc_request_compare(const struct jc_request *a, const struct jc_request *b);

/* A value as an option would carry it, such as "3-00:00:00" or "4G". NULL if it is unset. */
const char *jc_field_spell(struct jc_arena *arena, enum jc_field field,
                           struct jc_field_value value);

/* The option that gives `field` its value in `request`, as typed in a shell: "--time=3-00:00:00",
 * "--nodes=1-2", "--gpus=T4:1", "--constraint='a|b'". NULL if it is unset or has no option. */
const char *jc_request_option(struct jc_arena *arena, const struct jc_request *request,
                              enum jc_field field);

#endif
