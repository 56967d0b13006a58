rulesdir = $(pkgdatadir)/rules
dist_rules_DATA = \
	rules/efficiency.yaml \
	rules/gigabit.yaml \
	rules/pluton.cluster.yaml \
	rules/pluton.yaml \
	rules/timing.yaml
