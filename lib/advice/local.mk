libjobcheck_la_SOURCES += \
	lib/advice/advice.c \
	lib/advice/advice.h \
	lib/advice/advisor.h \
	lib/advice/shell.c \
	lib/advice/shell.h \
	lib/advice/silence.c \
	lib/advice/silence.h \
	lib/advice/site_request.c \
	lib/advice/site_script.c \
	lib/advice/table.c \
	lib/advice/topology.c
