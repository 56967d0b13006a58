/* Slurm's releases, each as a number that sorts: 2205 for 22.05. */
#ifndef JC_SYNTAX_RELEASE_H
#define JC_SYNTAX_RELEASE_H

enum {
    JC_OLDEST_RELEASE = 2205,
    JC_NEWEST_RELEASE = 2605
};

/* Reads "24.11" or "24.11.5". Returns 0 for anything else. */
int jc_release_parse(const char *text);

/* The same, but the newest known release for NULL or anything else. */
int jc_release_or_newest(const char *text);

#endif
