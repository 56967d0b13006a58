# SPDX-License-Identifier: GPL-2.0-or-later
# bash-completion looks here under /usr and /usr/local, for a file named after the command.
completiondir = $(datadir)/bash-completion/completions
dist_completion_DATA = cli/completion/jobcheck
if HAVE_ADMIN
dist_completion_DATA += cli/completion/jobcheck-admin
endif
