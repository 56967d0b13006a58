# SPDX-License-Identifier: GPL-2.0-or-later
# Builds the fuzzers, or the test of threads, with only the code that they need. Both want the
# library instrumented in a way of their own. scripts/test and scripts/fuzz run this from the top:
#
#   make -f tests/instrumented.mk OUT=FOLDER fuzzers
#   make -f tests/instrumented.mk OUT=FOLDER BUILD=FOLDER threads

fuzzers: CC = clang
fuzzers: SANITIZE = -O1 -fsanitize=fuzzer,address,undefined
threads: CC = gcc
threads: SANITIZE = -Og -fPIC -fsanitize=thread

PACKAGES = yaml-0.1 libpcre2-8
FLAGS = -std=c11 -g1 -pthread -fno-sanitize-recover=all
CPPFLAGS := -I. -D_GNU_SOURCE -DJC_SOURCE_DIR='"$(CURDIR)"' $(shell pkg-config --cflags $(PACKAGES))
LIBS := $(shell pkg-config --libs $(PACKAGES))

objects = $(patsubst %.c,$(OUT)/%.o,$(wildcard $(1)))

.PHONY: fuzzers threads
.SECONDARY:
fuzzers: $(patsubst tests/fuzz/targets/%.c,$(OUT)/fuzz-%,$(wildcard tests/fuzz/targets/*.c))
threads: $(OUT)/threads $(OUT)/racing.so

$(OUT)/%.o: %.c tests/instrumented.mk
	@mkdir -p $(@D)
	$(CC) $(SANITIZE) $(FLAGS) $(CPPFLAGS) -MMD -MP -c -o $@ $<

$(OUT)/parsers.a: $(call objects,lib/*/*.c cli/admin/site_conf.c cli/admin/test/[efj]*.c plugin/jobs/licenses.c)
	rm -f $@ && $(AR) rcs $@ $^

$(OUT)/fuzz-%: $(OUT)/tests/fuzz/targets/%.o $(OUT)/tests/fuzz/harness.o $(OUT)/parsers.a
	$(CC) $(SANITIZE) $(FLAGS) -Wl,--wrap=open -o $@ $^ $(LIBS)

$(OUT)/threads: $(call objects,lib/*/*.c plugin/identity/groups.c plugin/identity/identity.c plugin/system.c \
		plugin/watch.c tests/unit/judging.c tests/unit/support.c tests/unit/robust/threads.c)
	$(CC) $(SANITIZE) $(FLAGS) -o $@ $^ $(LIBS) $(shell pkg-config --libs check)

# BUILD is a configured build, which knows where Slurm's source is.
SLURM_FLAGS = $(shell $(MAKE) --silent -C $(BUILD) print-flags | grep -v '^-D')
PLUGIN = $(call objects,adapter/*.c plugin/*.c plugin/*/*.c tests/threads/racing.c)
$(PLUGIN): CPPFLAGS += -DJC_VERSION='"racing"' $(if $(BUILD),$(SLURM_FLAGS))
$(OUT)/plugin/entry.o: CPPFLAGS += -Djob_submit=jc_real_submit -Djob_modify=jc_real_modify

$(OUT)/racing.so: $(PLUGIN) $(call objects,lib/*/*.c)
	$(CC) $(SANITIZE) $(FLAGS) -shared -Wl,--version-script=plugin/exports.map,-z,nodelete -o $@ $^ $(LIBS)

-include $(shell find $(OUT) -name '*.d' 2>/dev/null)
