rulesdir = $(pkgdatadir)/rules
dist_rules_DATA = \
	rules/gigabit.yaml \
	rules/pluton.cluster.yaml \
	rules/pluton.yaml
