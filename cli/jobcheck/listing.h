/* SPDX-License-Identifier: GPL-2.0-or-later */
/* --list-rules: the site's rules, partitions and accounts, as text, JSON or a Markdown page. */
#ifndef JC_JOBCHECK_LISTING_H
#define JC_JOBCHECK_LISTING_H

#include "cli/common/command.h"
#include "cli/jobcheck/format.h"

/* A format for this alone, which prints no result. */
extern const struct jc_format jc_markdown_format;

/* A NULL `policy` is a usage error. */
enum jc_exit jc_list_rules(struct jc_arena *arena, const struct jc_policy *policy,
                           const struct jc_facts *facts, const struct jc_format *format);

#endif
