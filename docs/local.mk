# SPDX-License-Identifier: GPL-2.0-or-later
EXTRA_DIST += docs

man_MANS = docs/jobcheck.1 docs/jobcheck.yaml.5
if HAVE_ADMIN
man_MANS += docs/jobcheck-admin.8
endif

# Found by pattern, so that a new page needs no row here.
doc_DATA = $(wildcard $(srcdir)/docs/*.md $(srcdir)/docs/*.svg)
