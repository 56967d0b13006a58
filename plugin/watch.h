/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Keeps the site's rules loaded. A thread of its own watches the rule file and the files that it
 * names, reads them again once a change has come to rest, and swaps the result in. Rules that fail
 * to load are logged once and replace nothing. */
#ifndef JC_PLUGIN_WATCH_H
#define JC_PLUGIN_WATCH_H

#include "lib/judge/policy.h"
#include "lib/sbatch/dialect.h"
#include "plugin/system.h"

struct jc_watch {
    /* Use these three only while holding the mutex given to jc_watch_start(). */
    const struct jc_policy *policy;   /* NULL until rules have loaded */
    struct jc_error_text failure;     /* why, while there is no policy */
    const struct jc_dialect *dialect; /* sbatch's; NULL unless the policy has the plugin advise */

    const char *path;
    int release;
    pthread_mutex_t *mutex;
    struct jc_arena arena; /* the policy's */
    struct jc_arena files_arena;
    struct jc_strings files;
    uint64_t loaded_stamp;

    pthread_t thread;
    pthread_mutex_t stop_mutex;
    pthread_cond_t stop_condition;
    bool running;
};

/* Loads the rules and starts to watch them. Never fails: what goes wrong is logged.
 * `path` and `mutex` must outlive the watch. `release` is the controller's, as 2205. */
void jc_watch_start(struct jc_watch *watch, const char *path, int release, pthread_mutex_t *mutex);

/* Ends the thread and frees the policy. */
void jc_watch_stop(struct jc_watch *watch);

#endif
