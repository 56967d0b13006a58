/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What the files of lib/policy share while they read a rule file. */
#ifndef JC_POLICY_LOADER_H
#define JC_POLICY_LOADER_H

#include "lib/base/yaml_read.h"
#include "lib/judge/policy.h"

/* Whom an `except` exempts, compiled once for all the rules that it covers. */
struct jc_exemption {
    const struct jc_expr *condition; /* NULL if nobody is exempt */
    struct jc_reads reads;
};

struct jc_loader {
    struct jc_arena *arena;
    struct jc_policy *policy;
    struct jc_strings *files; /* may be NULL */
    struct jc_type *scope;    /* see jc_loader_scope() */

    /* What the file being read, or one that includes it, says of all its rules. */
    bool audit;
    struct jc_exemption except;

    const struct jc_includer *includer; /* the file being read */
    struct jc_map included;
    struct jc_mentions exempted; /* the names in every `except`, each under its key */
};

static inline struct jc_knowledge jc_replay_needs(struct jc_reads reads)
{
    return (struct jc_knowledge){reads.recorded, reads.given};
}

/* Notes a likely mistake that does not stop the file from loading. */
void jc_loader_warn(struct jc_loader *loader, struct jc_position at, const char *message);

/* Makes `path` one of the policy's files, and returns it. */
const char *jc_loader_watch(struct jc_loader *loader, const char *path);
/* The same for the path that `node` names. */
const char *jc_loader_path(struct jc_loader *loader, const struct jc_yaml *node);

/* The names that expressions can use. Made when first needed, since many files have none. */
struct jc_type *jc_loader_scope(struct jc_loader *loader);
/* One of its own records, such as "job". */
const struct jc_type *jc_loader_record(struct jc_loader *loader, const char *name);

/* The text of `node`, ready to compile. What it reads is added to `reads`. */
struct jc_expr_source jc_loader_source(struct jc_loader *loader, const struct jc_yaml *node,
                                       struct jc_reads *reads);
/* Compiles an expression that the file does not spell out, but that a key at `at` stands for. */
const struct jc_expr *jc_loader_implied(struct jc_loader *loader, const char *text,
                                        struct jc_position at, const struct jc_type *type,
                                        struct jc_reads *reads);

/* These read `tables` and `data`, and add their names to the scope. */
void jc_load_tables(struct jc_loader *loader, const struct jc_yaml *node);
void jc_load_data(struct jc_loader *loader, const struct jc_yaml *node);

/* The same for `let`. */
void jc_load_let(struct jc_loader *loader, const struct jc_yaml *node);

/* Takes a file's contents into the policy's fingerprint. */
void jc_loader_fingerprint(struct jc_loader *loader, const struct jc_yaml *node);

/* When the `until` in `map` ends, or 0 if it has none. `what` is as in struct jc_until. */
int64_t jc_load_until(struct jc_loader *loader, const struct jc_yaml *map, const char *what);

/* The entries of a data file that is not YAML. */
struct jc_value jc_load_text_list(struct jc_loader *loader, const char *path);
/* Warns of a data file's unquoted entry that looks like several, or like a misread one. */
bool jc_warn_if_doubtful(struct jc_loader *loader, struct jc_position at, const char *entry);

/* Whoever `node`, which may be NULL, or the file exempts. */
struct jc_exemption jc_load_exemption(struct jc_loader *loader, const struct jc_yaml *node);
/* Warns of each exempted name that is also a list's. Call it when all files have been read. */
void jc_warn_of_exempted_lists(struct jc_loader *loader);

/* Reads one entry of `rewrites` or `checks`, and adds it to the policy. */
void jc_load_rule(struct jc_loader *loader, const struct jc_yaml *node, bool is_rewrite);

/* The same for an entry of `advice`. */
void jc_load_advice(struct jc_loader *loader, const struct jc_yaml *node);

/* These read the body of a site's own rule, and set its `run` and `settings`. */
void jc_load_site_check(struct jc_loader *loader, const struct jc_yaml *node, struct jc_rule *rule);
void jc_load_site_rewrite(struct jc_loader *loader, const struct jc_yaml *node,
                          struct jc_rule *rule);

#define JC_SITE_CHECK_KEYS "require frozen cause"
#define JC_SITE_REWRITE_KEYS "default set cap remove add"

#endif
