/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Makes the plugin look at its rule file every millisecond, so that 1,000 reloads take seconds.
 * The linker puts this between the plugin's own code and jc_wait_until(). */
#include <string.h>

#include "plugin/system.h"

__typeof__(jc_wait_until) jc_usual_wait __asm__("__real_jc_wait_until");
__typeof__(jc_wait_until) jc_hasty_wait __asm__("__wrap_jc_wait_until");

bool jc_hasty_wait(pthread_cond_t *condition, pthread_mutex_t *mutex, int64_t deadline)
{
    char thread[16] = "";
    pthread_getname_np(pthread_self(), thread, sizeof thread);
    if (strcmp(thread, "jobcheck-rules") == 0)
        deadline = jc_now() + JC_MILLISECOND;
    return jc_usual_wait(condition, mutex, deadline);
}
