libjobcheck_la_SOURCES += \
	lib/cluster/builder.c \
	lib/cluster/builder.h \
	lib/cluster/file.c \
	lib/cluster/file.h \
	lib/cluster/keys.c \
	lib/cluster/keys.h \
	lib/cluster/cluster.h
