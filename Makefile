# A thin front for CMake. Each target does all of its own set-up.
BUILD ?= build
JOBS ?= $(shell nproc)
CMAKE_FLAGS ?=

.PHONY: all verify test clean
MAKEFLAGS += --no-print-directory

all: $(BUILD)/Makefile
	@cmake --build $(BUILD) --parallel $(JOBS) --target kinghunt

verify: all
	$(BUILD)/kinghunt verify

test: $(BUILD)/Makefile
	@cmake --build $(BUILD) --parallel $(JOBS) --target kinghunt_tests
	ctest --test-dir $(BUILD) --parallel $(JOBS) --output-on-failure

clean:
	rm -rf $(BUILD)

$(BUILD)/Makefile:
	cmake -S . -B $(BUILD) -G "Unix Makefiles" $(CMAKE_FLAGS)
