libjobcheck_la_SOURCES += \
	lib/advice/advice.c \
	lib/advice/advice.h \
	lib/advice/advisor.h \
	lib/advice/table.c \
	lib/advice/topology.c
