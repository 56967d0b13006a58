/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Edits of the fields that hold a list in one of Slurm's grammars. Each edit keeps the rest of what
 * the user asked for, and leaves the text as it is if there is nothing to do. */
#ifndef JC_JOB_ITEMS_H
#define JC_JOB_ITEMS_H

#include "lib/job/request.h"

enum jc_item_edit {
    JC_REMOVE_ITEMS,
    JC_ADD_ITEMS
};

/* The fields that take the edit. */
jc_fields jc_item_fields(enum jc_item_edit edit);

/* `items` is written as the field is. An edit of `gres` reaches its other forms too. Fails if
 * either text cannot be read, or if Slurm has no way to say the result. */
void jc_edit_items(struct jc_arena *arena, struct jc_request *job, enum jc_field field,
                   enum jc_item_edit edit, const char *items);

/* Takes the resources that `gres` names out of the per-job, per-socket and per-task forms. */
void jc_drop_rival_gres(struct jc_arena *arena, struct jc_request *job);

#endif
