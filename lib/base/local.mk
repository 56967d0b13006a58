libjobcheck_la_SOURCES += \
	lib/base/arena.c \
	lib/base/arena.h \
	lib/base/file.c \
	lib/base/file.h \
	lib/base/map.c \
	lib/base/map.h \
	lib/base/nearest.c \
	lib/base/nearest.h \
	lib/base/number.h \
	lib/base/text.c \
	lib/base/text.h \
	lib/base/units.c \
	lib/base/units.h \
	lib/base/yaml.c \
	lib/base/yaml.h \
	lib/base/yaml_read.c \
	lib/base/yaml_read.h
