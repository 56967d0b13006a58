/* Values that no rule reads, but that sbatch checks. Each function says whether it takes `text`. */
#ifndef JC_SBATCH_FORMATS_H
#define JC_SBATCH_FORMATS_H

#include "lib/base/text.h"

bool jc_is_acctg_freq(struct jc_arena *arena, const char *text);
/* Whether the site allows a governor is not known. */
bool jc_is_cpu_freq(struct jc_arena *arena, const char *text);
/* As it was before 23.11. */
bool jc_is_gpu_bind(const char *text);
bool jc_is_gpu_freq(struct jc_arena *arena, const char *text);
bool jc_is_limit_list(struct jc_arena *arena, const char *text);
bool jc_is_mem_bind(struct jc_arena *arena, const char *text);
bool jc_is_profile(const char *text);

#endif
