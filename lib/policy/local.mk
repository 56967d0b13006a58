libjobcheck_la_SOURCES += \
	lib/policy/assignment.c \
	lib/policy/assignment.h \
	lib/policy/load.c \
	lib/policy/load.h \
	lib/policy/loader.h \
	lib/policy/rule.c \
	lib/policy/site_check.c \
	lib/policy/site_rewrite.c
