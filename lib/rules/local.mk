libjobcheck_la_SOURCES += \
	lib/rules/builtin.h \
	lib/rules/max_active.c \
	lib/rules/max_running.c \
	lib/rules/max_time.c \
	lib/rules/table.c \
	lib/rules/time_required.c
