# The everyday commands. CMake does the building.
BUILD ?= build
JOBS ?= $(shell getconf _NPROCESSORS_ONLN)
CMAKE_FLAGS ?=
PREFIX ?= /usr/local
PYTHON = $$(scripts/dependencies.sh python)
TOOLS = build/tools
PYTHON_TOOLS = build/python-tools

.PHONY: all demo install deb test test-packages test-python test-wheel test-released test-all \
    test-macos test-musl test-old-debian wheel lint format fuzz fuzz-build bench reproduce clean

all:
	@scripts/dependencies.sh build
	@cmake -S . -B $(BUILD) --log-level=WARNING $(CMAKE_FLAGS) >/dev/null
	@cmake --build $(BUILD) --parallel $(JOBS) -- --no-print-directory --silent

demo: all
	$(BUILD)/termsift select examples/support-messages.csv --stopwords english -k 5 --output-format table

install:
	@$(MAKE) --no-print-directory all CMAKE_FLAGS="-DCMAKE_INSTALL_PREFIX='$(PREFIX)' $(CMAKE_FLAGS)"
	cmake --install $(BUILD)

deb:
	@scripts/dependencies.sh build deb
	@$(MAKE) --no-print-directory all CMAKE_FLAGS="-DCMAKE_INSTALL_PREFIX=/usr $(CMAKE_FLAGS)"
	cd $(BUILD) && umask 022 && "$(CURDIR)/packaging/make-deb.sh"

test-packages:
	@scripts/dependencies.sh build test deb git packages
	$(PYTHON) -m pytest tests/packages $(PYTEST_FLAGS)

test:
	@scripts/dependencies.sh build test
	@$(MAKE) --no-print-directory all CMAKE_FLAGS="-DTERMSIFT_TESTS=ON $(CMAKE_FLAGS)"
	cd $(BUILD) && ctest --output-on-failure --parallel $(JOBS)
	TERMSIFT_BUILD=$(BUILD) $(PYTHON) -m pytest -n $(JOBS) $(PYTEST_FLAGS)

$(PYTHON_TOOLS)/installed: scripts/python-tests.txt
	@scripts/dependencies.sh tools
	python3 -m venv $(PYTHON_TOOLS)
	$(PYTHON_TOOLS)/bin/pip install --quiet --disable-pip-version-check --no-compile -r $<
	@touch $@

# The same environment gains scripts/NAME.txt only when a target needs it.
$(PYTHON_TOOLS)/with-%: scripts/%.txt $(PYTHON_TOOLS)/installed
	$(PYTHON_TOOLS)/bin/pip install --quiet --disable-pip-version-check --no-compile -r $<
	@touch $@

# The package as it lies in the build folder. Without SCIPY_ARRAY_API, scikit-learn skips one of its
# checks; with PYTHONDONTWRITEBYTECODE, each process would compile scikit-learn anew.
test-python: $(PYTHON_TOOLS)/installed
	@scripts/dependencies.sh build python-headers
	@$(MAKE) --no-print-directory all CMAKE_FLAGS="-DTERMSIFT_PYTHON=ON $(CMAKE_FLAGS)"
	PYTHONDONTWRITEBYTECODE= SCIPY_ARRAY_API=1 PYTHONPATH=$(abspath $(BUILD))/python \
	    TERMSIFT_BUILD=$(BUILD) $(PYTHON_TOOLS)/bin/python -m pytest tests/python \
	    --ignore=tests/python/test_spark.py --ignore=tests/python/test_wheel.py $(PYTEST_FLAGS)

build/manylinux/made: scripts/wheel-libraries.sh $(wildcard packaging/wheel/*)
	scripts/wheel-libraries.sh $(@D)
	@touch $@

wheel: $(PYTHON_TOOLS)/with-wheel-tools build/manylinux/made
	rm -rf build/wheel
	$(PYTHON_TOOLS)/bin/python scripts/build_wheel.py build/manylinux build/wheel

test-wheel: wheel $(PYTHON_TOOLS)/with-spark
	@scripts/dependencies.sh build python-headers git java
	scripts/test-wheel.sh $(PYTEST_FLAGS)

test-old-debian: wheel
	scripts/test-old-debian.sh $(PYTEST_FLAGS)

test-musl:
	scripts/test-musl.sh

build/zig/installed: scripts/zig.txt
	@scripts/dependencies.sh tools
	python3 -m venv $(@D)
	$(@D)/bin/pip install --quiet --disable-pip-version-check --no-compile -r $<
	@touch $@

test-macos: build/zig/installed
	scripts/test-macos.sh

# TERMSIFT_RELEASED may name a ready build of the released sources, in a folder within them.
test-released: $(PYTHON_TOOLS)/installed
	@scripts/dependencies.sh build test python-headers
	@$(MAKE) --no-print-directory all CMAKE_FLAGS="-DTERMSIFT_PYTHON=ON $(CMAKE_FLAGS)"
	$(if $(TERMSIFT_RELEASED),,scripts/build-released.sh build/released)
	TERMSIFT_BUILD=$(BUILD) $(PYTHON) -m pytest -n $(JOBS) tests/released $(PYTEST_FLAGS)

# What CI runs, and then the checks that are slow and seldom fail.
test-all:
	.ci/run --every-case
	scripts/test-arm.sh
	$(MAKE) test-macos test-musl
	$(MAKE) test-released
	$(MAKE) test-packages
	$(MAKE) test-wheel test-old-debian
	$(MAKE) reproduce

# The linters and the benchmarks' peers, at fixed versions.
$(TOOLS)/installed: scripts/tools.txt
	@scripts/dependencies.sh tools
	python3 -m venv $(TOOLS)
	$(TOOLS)/bin/pip install --quiet --disable-pip-version-check -r $<
	@touch $@

lint: $(TOOLS)/installed
	scripts/lint.sh

format: $(TOOLS)/installed
	scripts/lint.sh --fix

bench: $(TOOLS)/installed
	@scripts/dependencies.sh bench python-headers java
	$(TOOLS)/bin/pip install --quiet --disable-pip-version-check -r scripts/spark.txt \
	    -r scripts/python-tests.txt -r scripts/bench-peers.txt
	@$(MAKE) --no-print-directory all CMAKE_FLAGS="-DTERMSIFT_PYTHON=ON $(CMAKE_FLAGS)"
	TERMSIFT_BUILD=$(BUILD) $(TOOLS)/bin/python -m bench $(BENCH)

FUZZ ?= count csv fasttext formula hierarchy import json model parquet reuters round rules svmlight tokenizer vectors xlsx
FUZZ_SECONDS ?= 600
FUZZ_BUILD ?= build/fuzz
FUZZ_CFLAGS ?= -O1
FUZZ_FLAGS ?= -max_total_time=$(FUZZ_SECONDS)
FUZZ_CORPUS ?= $(FUZZ_BUILD)/corpus

fuzz-build:
	@scripts/dependencies.sh build fuzz
	@$(MAKE) --no-print-directory all BUILD=$(FUZZ_BUILD) CMAKE_FLAGS="-DTERMSIFT_FUZZ=ON \
	    -DCMAKE_C_COMPILER=clang -DCMAKE_CXX_COMPILER=clang++ -DCMAKE_BUILD_TYPE=Debug \
	    -DCMAKE_C_FLAGS=$(FUZZ_CFLAGS) -DCMAKE_CXX_FLAGS=$(FUZZ_CFLAGS) \
	    -DTERMSIFT_SANITIZE=address,undefined $(CMAKE_FLAGS)"

fuzz: fuzz-build
	printf '%s\n' $(FUZZ) | FUZZ_CORPUS=$(FUZZ_CORPUS) \
	    xargs -P $(JOBS) -I @ fuzz/run.sh $(FUZZ_BUILD) @ $(FUZZ_FLAGS)

reproduce: all
	TERMSIFT_BUILD=$(BUILD) python3 scripts/reproduce_polytopes.py
	TERMSIFT_BUILD=$(BUILD) python3 scripts/reproduce.py $(REUTERS)

clean:
	rm -rf $(BUILD)
