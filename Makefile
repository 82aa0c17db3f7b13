# Every target first sets up whatever is missing: SWI-Prolog, and a virtual environment in .venv.

# These reach commands through the environment, unexpanded, so that any text is safe in them.
TEXT_VARIABLES := DOMAIN GOAL SEED SEEDS IPC OPTIONS
$(foreach name,$(TEXT_VARIABLES),$(eval override export $(name) := $$(value $(name))))

python := .venv/bin/python
# OPTIONS is split into words, and nothing in it is run or matched against file names.
with_options := set -f; exec

.PHONY: help experiment console test bench bench-learning bench-safety bench-nlrl bench-domains bench-ipc
.PHONY: bench-ablation bench-simulators check install distclean
.NOTPARALLEL:

help:
	@echo 'make experiment GOAL=stack [SEED=0] [DOMAIN=blocks]   learn a policy, and show how it did'
	@echo 'make experiment GOAL=stack SEEDS=20                   learn it on many seeds, in parallel'
	@echo 'make experiment DOMAIN=gym:Taxi-v4                    learn from a simulator, with no model'
	@echo "make console [GOAL=stack]                             the Prolog console, with that goal's latest policy"
	@echo 'make test                                             lint, types, Prolog and Python tests'
	@echo 'make bench [IPC=path]                                 time and memory of every feature'
	@echo 'make bench-learning                                   each blocks goal on 50 seeds'
	@echo 'make bench-safety                                     violations with repair and without'
	@echo "make bench-nlrl                                       NLRL's 18 blocks tasks"
	@echo 'make bench-domains [OPTIONS=FOLDER]                   learn and test a folder of domains, or examples/pddl'
	@echo 'make bench-ablation [OPTIONS=FOLDER]                  the same, without each stage and family of features'
	@echo "make bench-simulators                                 learning from Gymnasium's and MiniGrid's simulators"
	@echo 'make bench-ipc IPC=path                               the IPC 2023 Learning Track'
	@echo 'OPTIONS=--help lists the further options of a benchmark.'

experiment console:
	@case "$$DOMAIN" in gym:*) sh scripts/setup.sh pddl gym ;; *) sh scripts/setup.sh pddl ;; esac
	@$(python) scripts/experiment.py $@

test:
	@sh scripts/setup.sh pddl gym dask dev
	$(python) -m ruff check .
	$(python) -m ruff format --check .
	$(python) -m mypy -p pylearner -p benchmarks -p scripts
	sh scripts/test_prolog.sh
	$(python) -m pytest --numprocesses=logical --maxprocesses=4 --dist=loadfile

bench:
	@sh scripts/setup.sh pddl $${IPC:+bench}
	@$(with_options) $(python) -m benchmarks.speed $${IPC:+"--ipc=$$IPC"} $$OPTIONS

bench-learning bench-safety bench-nlrl bench-domains bench-ablation:
	@sh scripts/setup.sh pddl
	@$(with_options) $(python) -m benchmarks.$(@:bench-%=%) $$OPTIONS

bench-simulators:
	@sh scripts/setup.sh gym
	@$(with_options) $(python) -m benchmarks.simulators $$OPTIONS

bench-ipc:
	@test -n "$$IPC" || { echo 'Give the folder of the benchmark: make bench-ipc IPC=path' >&2; exit 2; }
	@sh scripts/setup.sh pddl
	@$(with_options) $(python) -m benchmarks.ipc "--ipc=$$IPC" $$OPTIONS

# SWI-Prolog's pack_install/1 calls these.
check install distclean:
	@echo 'The Prolog pack needs no $@ step. The tests are run by: make test'
