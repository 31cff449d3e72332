# The sandbox keeps no build cache, so make decides whether anything has changed.
build/bot: $(shell find . -name '*.go') go.mod Makefile
	CGO_ENABLED=0 GOWORK=off go build -buildvcs=false -o $@ .
	touch $@
