/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A script's `# jobcheck disable=ID,ID` comments. One on a line of its own holds for the whole
 * script, and one at the end of a line for that line. */
#ifndef JC_ADVICE_SILENCE_H
#define JC_ADVICE_SILENCE_H

#include "lib/base/file.h"

struct jc_silences;

/* `script` may be NULL, and may be in any language. */
const struct jc_silences *jc_silences_read(struct jc_arena *arena, const struct jc_file *script);

bool jc_is_silenced(struct jc_arena *arena, const struct jc_silences *silences, const char *id,
                    int line);

#endif
