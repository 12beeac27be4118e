# A thin front for CMake. Each target does all of its own set-up, unless SETUP=no.
BUILD = build
JOBS ?= $(shell nproc)
UNITY ?= ON
CMAKE_FLAGS ?=
CTEST_FLAGS ?=
BENCH_FLAGS ?=
export CMAKE_PREFIX_PATH ?= $(CONDA_PREFIX)

.PHONY: all verify test bench package clean
.NOTPARALLEL:
MAKEFLAGS += --no-print-directory

# $(call build,TARGET,what it needs besides the build's packages,CMake's options)
define build
	@$(if $(filter no,$(SETUP)),,cmake/setup build $2)
	@cmake -S . -B $(BUILD) -DKINGHUNT_UNITY=$(UNITY) $3 $(CMAKE_FLAGS) >/dev/null
	@cmake --build $(BUILD) --parallel $(JOBS) --target $1
endef

all:
	$(call build,kinghunt)

verify: all
	$(BUILD)/kinghunt verify

test:
	$(call build,kinghunt_tests,test,-DCMAKE_REQUIRE_FIND_PACKAGE_Catch2=ON)
	ctest --test-dir $(BUILD) --parallel $(JOBS) --output-on-failure --no-tests=error --timeout 900 \
	  $(CTEST_FLAGS)

bench:
	$(call build,kinghunt_bench,bench)
	$(BUILD)/tests/benchmark/kinghunt_bench $(BENCH_FLAGS)

package:
	$(call build,kinghunt,package)
	cpack --config $(BUILD)/CPackConfig.cmake -B $(BUILD)

clean:
	rm -rf $(BUILD)
