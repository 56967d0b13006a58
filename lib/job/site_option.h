/* SPDX-License-Identifier: GPL-2.0-or-later */
/* An option that one of the site's SPANK plugins adds to sbatch, salloc and srun. */
#ifndef JC_JOB_SITE_OPTION_H
#define JC_JOB_SITE_OPTION_H

enum jc_option_value {
    JC_VALUE_NONE,
    JC_VALUE_REQUIRED,
    JC_VALUE_OPTIONAL
};

struct jc_site_option {
    const char *name; /* without dashes */
    enum jc_option_value value;
};

#endif
