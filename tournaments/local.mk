tournamentsdir = $(pkgdatadir)/tournaments
dist_tournaments_DATA = \
	tournaments/class-sandbox.json \
	tournaments/class.json \
	tournaments/duel.json \
	tournaments/github-workflow.yml \
	tournaments/ladder.json \
	tournaments/large-table.json \
	tournaments/launch.sh
dist_tournaments_SCRIPTS = tournaments/ci.sh tournaments/parallel.sh tournaments/slurm.sh

# Each starts servers of its own on loopback: one needs Debian's slurm-wlm and munge, the other openssh-server.
EXTRA_DIST += tests/cluster
CLUSTER_TEST = FLIP7_REQUIRE_TOOLS=1 PYTHONPATH=$(srcdir)/tests/e2e $(E2E) $(PYTEST_FLAGS) $(srcdir)/tests/cluster
.PHONY: check-slurm check-ssh
check-slurm: stage
	$(CLUSTER_TEST)/test_slurm.py
check-ssh: stage
	$(CLUSTER_TEST)/test_ssh.py
