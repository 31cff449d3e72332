# The Python package. pip builds it, through setup.py, so nothing here is part of `make`.
EXTRA_DIST += MANIFEST.in pyproject.toml setup.py \
	python/bench.py python/native python/pyproject.toml python/setup.py python/src/flip7 python/tests

# Its tests build it under python/build, or skip if that cannot be done. .ci/python runs the slow ones too.
# pytest exits with 5 when PYTEST_FLAGS picks none of them.
.PHONY: check-python clean-python
check-python: all
	$(E2E) -m 'not slow' $(PYTEST_FLAGS) $(srcdir)/python/tests || test $$? = 5

check-local: check-python

clean-python:
	rm -rf python/build

clean-local: clean-python
