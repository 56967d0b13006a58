/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The associations of a cluster file.
 *
 * A centre has tens of thousands, and one job needs a handful. So `import` writes them last, one a
 * line, and a file in that form is read without parsing the lines of other users and accounts. Any
 * other YAML of the same meaning gives the same result, more slowly. */
#ifndef JC_CLUSTER_ASSOCIATIONS_H
#define JC_CLUSTER_ASSOCIATIONS_H

#include "lib/base/yaml.h"
#include "lib/cluster/cluster.h"

/* One of the two is set. */
struct jc_association_text {
    const struct jc_yaml *list;
    struct jc_file lines;
    int first_line; /* the number of the first of those in its file */
};

/* Cuts the associations off the end of `file`, if it has them one a line. Otherwise returns NULL.
 */
const struct jc_association_text *jc_associations_cut(struct jc_arena *arena, struct jc_file *file);

/* Those of `user`, each with the accounts above it. With no `user`, every user's and every
 * account's. The cluster must have associations. Fails at the first mistake in what it reads. */
struct jc_associations jc_associations_read(struct jc_arena *arena,
                                            const struct jc_cluster *cluster, const char *user);

/* A list in which every entry is one of `user`'s, as a case file has. Their accounts are those of
 * `cluster`, which may be NULL, if it has them. */
struct jc_associations jc_associations_read_own(struct jc_arena *arena, const struct jc_yaml *list,
                                                const struct jc_cluster *cluster, const char *user);

/* Leaves out whatever one takes from its parent. */
void jc_associations_write(struct jc_buffer *out, struct jc_associations associations);

#endif
