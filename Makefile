# `make run` and `make test` build .venv first. ARGS go to snakemake or pytest:
#   make run ARGS="--configfile configs/openboek.yaml"

SUPPORTED := import sys; sys.exit(not (3, 11) <= sys.version_info[:2] <= (3, 13))
PYTHON ?= $(shell for p in python3 python3.13 python3.12 python3.11; do \
	$$p -c '$(SUPPORTED)' 2>/dev/null && break; done; echo $$p)
TORCH := $(shell grep '^torch==' constraints.txt)
VENV := .venv/bin/python
INSTALL := $(VENV) -m pip install --quiet --constraint constraints.txt $(PIP_FLAGS)
# What `install` takes. A target that needs another extra adds it, which builds the package again.
EXTRAS := test
ADD = $(if $(findstring $1,$(EXTRAS)),,$(INSTALL) --editable '.[$1]')
# GPU=1 takes torch's default build (CUDA 13) on a machine without a GPU, such as a login node.
# GPU=cu126 takes that build from PyTorch's index: see docs/tasks/cluster.md. Either is remembered.
REMEMBERED := $(patsubst .venv/installed-for-%,%,$(wildcard .venv/installed-for-*))
BUILD := $(firstword $(patsubst 1,gpu,$(filter 1 cu%,$(GPU))) $(REMEMBERED))
INSTALLED := .venv/installed$(if $(BUILD),-for-$(BUILD))
TORCH_INDEX := https://download.pytorch.org/whl

.PHONY: run test lint docs site install tagger

run: install
	$(VENV) -m snakemake --cores all $(ARGS)

# The tests start hundreds of processes, which should not each compile the package.
test: install
	PYTHONDONTWRITEBYTECODE= OMP_NUM_THREADS=1 $(VENV) -m pytest -n auto --maxprocesses 4 --dist loadfile --no-loadscope-reorder $(ARGS)

lint: install
	$(call ADD,lint)
	$(VENV) -m ruff check .
	$(VENV) -m ruff format --check .
	$(VENV) -m mypy
	.venv/bin/lint-imports --no-cache

# Writes the reference pages that come from the code.
docs: install
	$(VENV) docs/generate.py

# Builds the pages into site/index.html, and fails on a link that leads nowhere.
site: install
	$(call ADD,site)
	$(VENV) -m sphinx --quiet --fresh-env --fail-on-warning --conf-dir docs . site

# For corpora without part-of-speech tags.
tagger: install
	$(call ADD,tagger)
	$(VENV) -m diens.tagging

install: $(INSTALLED)

# On Linux, torch's default build brings gigabytes of CUDA. Without an NVIDIA GPU take the CPU
# build: from pip's own sources if they have it, else from PyTorch's index.
$(INSTALLED): pyproject.toml constraints.txt
	@$(PYTHON) -c '$(SUPPORTED)' || { \
		echo "diens needs Python 3.11, 3.12 or 3.13. Name one: make PYTHON=/path/to/python3.12" >&2; \
		exit 1; }
	$(PYTHON) -m venv .venv
	@echo "Installing diens and its dependencies; this takes a few minutes."
ifeq ($(BUILD),)
	@if [ "$$(uname)" = Linux ] && ! nvidia-smi -L >/dev/null 2>&1; then \
		$(INSTALL) --no-deps '$(TORCH)+cpu' 2>/dev/null || \
		$(INSTALL) --no-deps --index-url $(TORCH_INDEX)/cpu '$(TORCH)'; \
	fi
else ifneq ($(BUILD),$(REMEMBERED))  # the libraries of two CUDA versions overwrite each other
	@rm -f .venv/installed*
	$(VENV) -m pip freeze | grep -E '^(torch==|triton==|nvidia-|cuda-)' | xargs -r $(VENV) -m pip uninstall -qy
endif
ifneq ($(filter cu%,$(BUILD)),)
	$(INSTALL) --extra-index-url $(TORCH_INDEX)/$(BUILD) '$(TORCH)+$(BUILD)'
endif
	$(INSTALL) --editable '.[$(EXTRAS)]'
	@touch $@
