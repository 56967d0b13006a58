# SPDX-License-Identifier: GPL-2.0-or-later
rulesdir = $(pkgdatadir)/rules
dist_rules_DATA = \
	rules/centre.cluster.yaml \
	rules/centre.test.yaml \
	rules/centre.yaml \
	rules/efficiency.test.yaml \
	rules/efficiency.yaml \
	rules/gigabit.test.yaml \
	rules/gigabit.yaml \
	rules/jobcheck.schema.json \
	rules/pluton.cluster.yaml \
	rules/pluton.test.yaml \
	rules/pluton.yaml \
	rules/timing.test.yaml \
	rules/timing.yaml

# The cookbook is installed whole, so that a new example needs no row here.
EXTRA_DIST += rules/cookbook

install-data-local:
	$(MKDIR_P) "$(DESTDIR)$(rulesdir)/cookbook/data"
	$(INSTALL_DATA) $(srcdir)/rules/cookbook/*.* "$(DESTDIR)$(rulesdir)/cookbook"
	$(INSTALL_DATA) $(srcdir)/rules/cookbook/data/* "$(DESTDIR)$(rulesdir)/cookbook/data"

uninstall-local:
	cd $(srcdir)/rules && for file in cookbook/*.* cookbook/data/*; do \
		rm -f "$(DESTDIR)$(rulesdir)/$$file"; \
	done
