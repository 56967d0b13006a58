bin_PROGRAMS += jobcheck
jobcheck_SOURCES = \
	cli/jobcheck/arguments.c \
	cli/jobcheck/arguments.h \
	cli/jobcheck/format.h \
	cli/jobcheck/json.c \
	cli/jobcheck/main.c \
	cli/jobcheck/result.c \
	cli/jobcheck/result.h \
	cli/jobcheck/text.c \
	cli/jobcheck/user.c \
	cli/jobcheck/user.h
jobcheck_CPPFLAGS = $(AM_CPPFLAGS) $(JANSSON_CFLAGS)
jobcheck_LDADD = cli/common/libcli.la libjobcheck.la $(JANSSON_LIBS)
