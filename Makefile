# For OpenBench: make EXE=PATH [EVALFILE=NET] [FEATURES=tune]

EXE ?= target/flenn
FEATURES ?=
PROFILE ?= release

ifeq ($(OS),Windows_NT)
SUFFIX := .exe
endif

ifdef EVALFILE
export FLENN_NET := $(abspath $(EVALFILE))
endif

.PHONY: engine
engine:
	@if [ -d "$(EXE:.exe=)$(SUFFIX)" ]; then echo "EXE=$(EXE) is a folder: name a file, such as EXE=flenn-dev" >&2; exit 2; fi
	cargo build --locked --profile $(PROFILE) --features "$(FEATURES)" --target-dir target
	cp "target/$(PROFILE:dev=debug)/flenn$(SUFFIX)" "$(EXE:.exe=)$(SUFFIX)"
