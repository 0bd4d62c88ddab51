# The commands are described in docs/architecture.md.
.PHONY: all build test lint race platforms browser port-python mistakes report deep bench clean
.DELETE_ON_ERROR:

PYTHON ?= python3

all: build
	bin/conformance run
	bin/experiment run --quick --out out

build:
	go build -o bin/ ./cmd/...

test:
	go test ./...

report: build
	bin/experiment run --out reports
	bin/conformance mutants > reports/mistakes.md

# The targets below need more than Go. .ci/run installs it all.

lint:
	golangci-lint run --build-tags deep,browser
	for os in windows darwin; do GOOS=$$os go build -o bin/$$os/ ./cmd/conformance || exit; done
	npm run --silent lint
	npm run --silent types
	cd ports/python && ruff check && ruff format --check && mypy

race:
	GAILAB_DATA= go test -race ./gai/... ./npc/nav ./internal/trials
	go test -race -run 'Workers|Interrupted|Scripts/(broken|interrupt)' ./conformance ./cmd/conformance

platforms: build
	node --test reference/gump.test.js
	.ci/platforms

browser:
	go test -tags browser ./reference

port-python: build
	bin/conformance run -- $(PYTHON) ports/python/port.py
	bin/conformance run --cases 30 --only fuzz/ -- $(PYTHON) ports/python/port.py --bits

mistakes: build
	bin/conformance mutants > bin/mistakes.md
	diff reports/mistakes.md bin/mistakes.md

deep: build
	go test -tags deep -timeout 3h -run 'Million|Float32|StillCatches' ./conformance -page ../reports/agreement.md
	for target in gai:FuzzLoad gai:FuzzResume conformance:FuzzRequests conformance:FuzzGenerated; do \
		go test ./$${target%:*} -run '^$$' -fuzz $${target#*:} -fuzztime 1m -fuzzminimizetime 2s || exit; done
	bin/conformance mutants --mechanical reference > reports/mutants.md

bench:
	go test -run '^$$' -bench . -benchtime 1s ./gai ./conformance ./npc/...

clean:
	rm -rf bin out
