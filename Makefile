SHELL := bash
.SHELLFLAGS := -euo pipefail -c
.DEFAULT_GOAL := help

TOOLS := $(CURDIR)/.tools
export PATH := $(TOOLS)/bin:$(PATH)
MICROMAMBA := $(shell command -v micromamba)
KUBERNETES := 1.34
KUBERNETES_RELEASE ?= https://dl.k8s.io/release/v$(KUBERNETES).3
# The commit of the last release. Programs written against it must keep working.
RELEASED := 36a2b4f65389dea541943ca9b3ffc53202a5926b
CASE_PACKAGES := $(dir $(wildcard ./functions/*/cases_test.go ./internal/*/*/cases_test.go))

DIST ?= dist
VERSION ?= $(shell git describe --tags --always --dirty)
PLATFORMS ?= linux/amd64 linux/arm64 darwin/amd64 darwin/arm64

.PHONY: help build demo test test-full test-race test-release test-cluster bench fuzz lint generate check-generated check-released control-plane images dist

help: ## List the targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / {printf "  %-16s %s\n", $$1, $$2}' $(MAKEFILE_LIST)

build: ## Build the command line and the functions into bin/
	go build -ldflags='-s -w' -o bin/ ./cmd/...

demo: build control-plane ## Show the functions at work on a sandbox cluster
	@go run ./internal/dev/demo

# Most tests spend part of their time waiting, so more packages run at once than a small machine has cores.
# Vetting is left to make lint.
GO_TEST := go test -timeout 60m -p 4 -vet=off

test: control-plane ## Run the quick tests: every case in memory, samples of faults, and real API servers
	$(GO_TEST) -short ./...

# The longest package starts first, or it would run on alone at the end.
test-full: control-plane $(TOOLS)/bin/prometheus ## Run every test: all faults, living clusters, chaos and load, and then test-race
	$(GO_TEST) ./functions/nodemaintenance ./...
	$(MAKE) test-race

# Under the race detector the host's load tests take minutes and over 3 GiB, so this too runs with -short.
test-race: control-plane ## Run the quick tests of the queue, the host and the cases in memory under the race detector
	@command -v "$$(go env CC)" >/dev/null || { echo 'The race detector needs a C compiler. Install gcc or clang.'; exit 1; }
	CGO_ENABLED=1 $(GO_TEST) -race -short ./internal/control/dispatch ./host
	CGO_ENABLED=1 $(GO_TEST) -race -short -run Replicas ./internal/control/policy
	CGO_ENABLED=1 $(GO_TEST) -race -short -run 'InMemory|UnderFaults' $(CASE_PACKAGES)

PROMTOOL := $(if $(shell command -v promtool),,$(TOOLS)/bin/promtool)

test-release: control-plane $(TOOLS)/bin/ko $(TOOLS)/bin/helm $(PROMTOOL) ## Test go install, make dist, make images, the chart and the alert rules, offline
	go test -timeout 60m -tags release -run 'GoInstall|Make|Chart|Alert' ./internal/dev/release

test-cluster: $(TOOLS)/bin/ko $(TOOLS)/bin/helm ## Test RUNTIME on the throwaway cluster CONTEXT, which pulls from REGISTRY; RUN picks subjects, GROUP has all in one group
	@[ -n "$(CONTEXT)" ] && [ -n "$(REGISTRY)" ] || { echo 'Name a throwaway cluster, and a registry that it can pull from. Without Knative, add RUNTIME=standalone:'; \
		echo '  make test-cluster CONTEXT=kind-knative REGISTRY=registry.example.com/clusterfn'; exit 1; }
	go test -v -count 1 -timeout 90m -tags cluster -run 'TestCluster/($(RUN))' ./internal/dev/realcluster \
		-context '$(CONTEXT)' -registry '$(REGISTRY)' -base-image '$(BASE_IMAGE)' -runtime '$(or $(RUNTIME),knative)' -group '$(GROUP)'

bench: control-plane ## Measure speed and memory, each beside its baseline
	go test -timeout 60m -p 1 -run '^$$' -bench . -benchtime 1x ./functions/... ./internal/language/yamlfn ./cmd/function-group

fuzz: ## Fuzz each reader of events, cases, rules and functions in YAML for FUZZTIME
	@grep -ro --include='*_test.go' '^func Fuzz\w*' . | while IFS=': ' read -r file _ name; do \
		go test -run '^$$' -fuzz "^$$name\$$" -fuzztime $(or $(FUZZTIME),20s) -fuzzminimizetime 1s "$$(dirname "$$file")"; done

lint: $(TOOLS)/bin/golangci-lint ## Run go vet and golangci-lint
	go vet -tags release,cluster ./...
	golangci-lint run

# Rendering keeps the settings and edits that it finds, so the old folder goes first.
generate: $(TOOLS)/bin/controller-gen ## Regenerate the CRDs, the table of lists' keys and deploy/
	go generate ./...
	rm -rf deploy
	go run ./cmd/clusterfn manifests -o deploy --chart deploy/chart

check-generated: generate ## Fail if generated files or go.mod are not current
	go mod tidy -diff
	@stale=$$(git status --porcelain -- deploy '*/crds/*' '*/listkeys.txt'); [ -z "$$stale" ] || { echo "$$stale"; echo 'Run make generate, and commit.'; exit 1; }

check-released: control-plane $(TOOLS)/bin/apidiff ## Fail if the exported API or the example of the last release is broken
	.ci/check-released $(RELEASED)

# The command line's image is for the doctor's CronJobs.
# The pods set runAsNonRoot and no runAsUser, so the kubelet needs a numeric user in the image.
images: $(TOOLS)/bin/ko ## Push amd64 and arm64 images to REGISTRY, on BASE_IMAGE if given, and render dist/deploy for RUNTIME
	@[ -n "$(REGISTRY)" ] || { echo 'Say where to push: make images REGISTRY=registry.example.com/clusterfn'; exit 1; }
	mkdir -p $(DIST)
	KO_DOCKER_REPO=$(REGISTRY) $(if $(BASE_IMAGE),KO_DEFAULTBASEIMAGE=$(BASE_IMAGE)) \
		ko build --base-import-paths --sbom none --image-user 65532:65532 --tags $(VERSION),latest $(filter-out ./cmd/internal,$(wildcard ./cmd/*)) >$(DIST)/images.txt
	go run ./cmd/clusterfn manifests -o $(DIST)/deploy --chart $(DIST)/deploy/chart --images $(DIST)/images.txt $(if $(RUNTIME),--runtime $(RUNTIME))

dist: ## Archive the command line for each of PLATFORMS, with checksums
	mkdir -p $(DIST)
	for platform in $(PLATFORMS); do \
		folder=$$(mktemp -d); cp LICENSE README.md "$$folder"; \
		CGO_ENABLED=0 GOOS=$${platform%/*} GOARCH=$${platform#*/} go build -trimpath -o "$$folder" \
			-ldflags='-s -w -X github.com/clusterfn/clusterfn/cli.version=$(VERSION)' ./cmd/clusterfn; \
		tar -czf "$(DIST)/clusterfn-$(VERSION)-$${platform/\//-}.tar.gz" -C "$$folder" clusterfn LICENSE README.md; \
		rm -r "$$folder"; \
	done
	cd $(DIST) && shasum -a 256 clusterfn-$(VERSION)-*.tar.gz >checksums.txt

# envtest's assets have no scheduler or controller-manager. conda-forge's package has both.
CONTROLLERS := $(foreach name,kube-scheduler kube-controller-manager,$(if $(wildcard $(KUBEBUILDER_ASSETS)/$(name) $(TOOLS)/kube/$(name)),,$(TOOLS)/bin/$(name)))

control-plane: $(if $(KUBEBUILDER_ASSETS),,$(TOOLS)/kube/kube-apiserver) $(CONTROLLERS) ## Get the programs of a control plane that KUBEBUILDER_ASSETS lacks

ifdef MICROMAMBA
$(CONTROLLERS): $(TOOLS)/kube/kube-apiserver
	mkdir -p $(@D) && ln -sf ../kube/$(@F) $@
else
$(CONTROLLERS):
	@[ "$$(go env GOHOSTOS)" = linux ] || { echo 'Kubernetes publishes $(@F) for Linux only. Put a build of it in $(@D), or use Linux.'; exit 1; }
	mkdir -p $(@D)
	url=$(KUBERNETES_RELEASE)/bin/linux/$$(go env GOHOSTARCH)/$(@F); curl -fsSL -o $@.part "$$url"; \
		echo "$$(curl -fsSL "$$url.sha256")  $@.part" | sha256sum --check --quiet
	chmod +x $@.part && mv $@.part $@
endif

$(TOOLS)/kube/kube-apiserver:
	mkdir -p $(TOOLS)
ifdef MICROMAMBA
	micromamba create -q -y -p $(TOOLS)/conda/kube --override-channels -c conda-forge kubernetes-server=$(KUBERNETES) kubernetes-client=$(KUBERNETES) etcd
	ln -sfn conda/kube/bin $(TOOLS)/kube
else
	assets=$$(go run sigs.k8s.io/controller-runtime/tools/setup-envtest@v0.25.3 use $(KUBERNETES).x --bin-dir $(TOOLS)/envtest -p path); \
		ln -sfn "$$assets" $(TOOLS)/kube
endif

# $(call install,NAME,VERSION,GO_PACKAGE[,CONDA_PACKAGE]): conda-forge's build is ready in seconds; else Go builds one.
ifdef MICROMAMBA
install = micromamba create -q -y -p $(TOOLS)/conda/$(1) --override-channels -c conda-forge $(or $(4),$(1))=$(2) && \
	mkdir -p $(TOOLS)/bin && ln -sf ../conda/$(1)/bin/$(1) $(TOOLS)/bin/
else
install = GOBIN=$(TOOLS)/bin go install $(3)@v$(2)
endif

$(TOOLS)/bin/golangci-lint:
	$(call install,golangci-lint,2.12.2,github.com/golangci/golangci-lint/v2/cmd/golangci-lint)

$(TOOLS)/bin/ko:
	$(call install,ko,0.18.1,github.com/google/ko)

$(TOOLS)/bin/helm:
	$(call install,helm,4.2.0,helm.sh/helm/v4/cmd/helm,kubernetes-helm)

# $(call unpack,NAME): takes a program of Prometheus's out of Debian's package. go install cannot build those.
unpack = command -v apt-get >/dev/null || { echo 'Put $(1), which comes with Prometheus, in $(TOOLS)/bin.'; exit 1; }; \
	mkdir -p $(TOOLS)/bin $(TOOLS)/debian/lists/partial; cd $(TOOLS)/debian; \
	apt="apt-get -qq -o Dir::State::Lists=$$PWD/lists -o Dir::Cache=$$PWD"; $$apt update; \
	$$apt download $(1) 2>/dev/null || $$apt download prometheus; dpkg-deb -x prom*.deb .; \
	mv usr/bin/$(1) $(TOOLS)/bin/; rm -r $(TOOLS)/debian

$(TOOLS)/bin/prometheus:
	$(if $(MICROMAMBA),$(call install,prometheus,2.34.0),$(call unpack,prometheus))

# conda-forge's Prometheus lacks promtool. So it comes from PATH, else from Debian.
$(TOOLS)/bin/promtool:
	$(call unpack,promtool)

$(TOOLS)/bin/controller-gen:
	GOBIN=$(TOOLS)/bin go install sigs.k8s.io/controller-tools/cmd/controller-gen@v0.23.0

$(TOOLS)/bin/apidiff:
	GOBIN=$(TOOLS)/bin go install golang.org/x/exp/cmd/apidiff@v0.0.0-20260410095643-746e56fc9e2f
