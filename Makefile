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
	cargo build --locked --profile $(PROFILE) --features "$(FEATURES)" --target-dir target
	cp "target/$(PROFILE:dev=debug)/flenn$(SUFFIX)" "$(EXE:.exe=)$(SUFFIX)"
