SHELL := bash
.SHELLFLAGS := -euo pipefail -c
.DEFAULT_GOAL := help

# A test that makes images in a second clone lends it these.
TOOLS := $(or $(CLUSTERFN_TOOLS),$(CURDIR)/.tools)
export PATH := $(TOOLS)/bin:$(PATH)
# ko builds this way, so all targets share one compile of every dependency.
export GOFLAGS := $(filter-out -trimpath,$(shell go env GOFLAGS)) -trimpath
export CGO_ENABLED := 0
MICROMAMBA := $(shell command -v micromamba)
KUBERNETES := 1.34
KUBERNETES_RELEASE ?= https://dl.k8s.io/release/v$(KUBERNETES).3
CASE_PACKAGES := $(dir $(wildcard ./functions/*/cases_test.go ./internal/*/*/cases_test.go))

DIST ?= dist
VERSION ?= $(shell git describe --tags --always --dirty)
PLATFORMS ?= linux/amd64 linux/arm64 darwin/amd64 darwin/arm64

.PHONY: help build command-line demo test test-slow test-full test-race test-release test-cluster bench fuzz lint generate \
	check-generated check-released control-plane images dist release

help: ## List the targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / {printf "  %-16s %s\n", $$1, $$2}' $(MAKEFILE_LIST)

build: ## Build the command line and the functions into bin/
	go build -ldflags='-s -w' -o bin/ ./cmd/...

# Go links it again only if it has changed.
command-line:
	go build -ldflags='-s -w' -o bin/ ./cmd/clusterfn

demo: command-line control-plane ## Show the functions at work on a sandbox cluster
	@go run ./internal/dev/demo

# Most tests spend part of their time waiting, so more packages run at once than a small machine has cores.
# By default the fault explorer spends a third of its time collecting garbage. Vetting is left to make lint.
GO_TEST := GOGC=400 go test -timeout 60m -p 5 -vet=off
# The longest packages start first, or they would run on alone at the end.
LONGEST := ./cmd/clusterfn ./functions/nodemaintenance ./functions/noderollout ./host

# $(call tests,PATTERN): the arguments that run the tests whose names match, and that link no other package's.
tests = $(sort $(dir $(shell grep -rlE --include='*_test.go' --exclude-dir='.?*' '^func $(1)' .))) -run '^$(1)'
# The tests that -short leaves out or cuts down.
SLOW_TESTS := Test(Slow|(Cases)?(UnderFaults|OnAPIServer))

test: control-plane ## Run the quick tests: every case in memory, samples of faults, and real API servers
	$(GO_TEST) -short $(LONGEST) ./...

test-slow: control-plane $(TOOLS)/bin/prometheus ## Run what make test leaves out: all faults, living clusters, chaos and load
	$(GO_TEST) $(LONGEST) $(call tests,$(SLOW_TESTS))

test-full: test test-slow test-race check-released ## Run test, test-slow, test-race and check-released

# Under the race detector the host's load tests take minutes and over 3 GiB, so this runs with -short.
RACE_TEST := CGO_ENABLED=1 $(GO_TEST) -race -short

# The host's tests mostly wait, so they run beside the others. The build first compiles what both would.
test-race: control-plane ## Run the quick tests of the queue, the host and the cases in memory under the race detector
	@command -v "$$(go env CC)" >/dev/null || { echo 'The race detector needs a C compiler. Install gcc or clang.'; exit 1; }
	CGO_ENABLED=1 go build -race ./replay
	$(RACE_TEST) ./internal/control/dispatch ./host & host=$$!; status=0; \
		$(if $(REPLAY_SAMPLE),REPLAY_SAMPLE=2) $(RACE_TEST) -run 'InMemory|UnderFaults|^TestReplicas' $(CASE_PACKAGES) || status=1; \
		wait $$host; exit $$status

check-released: control-plane $(TOOLS)/bin/helm ## Test that the examples of earlier releases, and what those stored, still work
	$(GO_TEST) -tags release $(call tests,TestReleased)

PROMTOOL := $(if $(shell command -v promtool),,$(TOOLS)/bin/promtool)

test-release: control-plane $(TOOLS)/bin/ko $(TOOLS)/bin/helm $(PROMTOOL) ## Test the tutorial, the images, the archives, the chart and the alert rules, offline
	$(GO_TEST) -tags release -run '^Test(Manual|Make|Chart|.*Alert)' ./internal/dev/release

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

lint: $(TOOLS)/bin/golangci-lint $(TOOLS)/bin/actionlint ## Run go vet, golangci-lint and actionlint
	go vet -tags release,cluster ./...
	golangci-lint run
	actionlint

# Rendering keeps the settings and edits that it finds, so the old folder goes first.
generate: $(TOOLS)/bin/controller-gen ## Regenerate the CRDs, the table of lists' keys, deploy/ and the reference pages
	go generate ./...
	$(MAKE) command-line
	rm -rf deploy
	bin/clusterfn manifests -o deploy --chart deploy/chart
	go test -vet=off ./cmd/clusterfn -run TheReference -write-reference

check-generated: generate ## Fail if generated files or go.mod are not current
	go mod tidy -diff
	@stale=$$(git status --porcelain -- deploy '*/crds/*' '*/listkeys.txt' docs/reference/{commands,settings}.md); \
		[ -z "$$stale" ] || { echo "$$stale"; echo 'Run make generate, and commit.'; exit 1; }

# Many shells export GROUP, as the user's own.
ifneq ($(origin GROUP),command line)
GROUP :=
endif
# A chart is rendered whole, so a build of some functions leaves it alone unless asked.
RENDER = bin/clusterfn manifests $(FUNCTIONS) -o $(DIST)/deploy $(if $(GROUP),--group $(GROUP)) $(if $(RUNTIME),--runtime $(RUNTIME)) \
	$(if $(if $(FUNCTIONS),$(filter true,$(CHART)),all),--chart $(DIST)/deploy/chart)
# The command line's image is for the doctor's CronJobs.
PROGRAMS = $(if $(FUNCTIONS)$(GROUP),$(RENDER) --list-programs $(if $(filter true,$(DOCTOR)),&& echo ./cmd/clusterfn),echo $(filter-out ./cmd/internal,$(wildcard ./cmd/*)))

# The pods set runAsNonRoot and no runAsUser, so the kubelet needs a numeric user in the image.
images: command-line $(TOOLS)/bin/ko ## Push the images that FUNCTIONS need, or all, to REGISTRY, and render dist/deploy; takes GROUP, RUNTIME, CHART, DOCTOR and BASE_IMAGE
	@[ -n "$(REGISTRY)" ] || { echo 'Say where to push: make images REGISTRY=registry.example.com/clusterfn FUNCTIONS=mirror'; exit 1; }
	@mkdir -p $(DIST)
	@programs=$$($(PROGRAMS)); \
		images=$$(KO_DOCKER_REPO=$(REGISTRY) $(if $(BASE_IMAGE),KO_DEFAULTBASEIMAGE=$(BASE_IMAGE)) \
			ko build --base-import-paths --sbom none --image-user 65532:65532 --tags $(VERSION),latest $$programs); \
		echo "$$images" | tee $(DIST)/images.txt
	@$(RENDER) --images $(DIST)/images.txt

# kubectl finds a plugin, and its completion, by the names of these links.
LINKS := kubectl-clusterfn kubectl_complete-clusterfn

dist: ## Archive the command line for each of PLATFORMS, with checksums
	mkdir -p $(DIST)
	for platform in $(PLATFORMS); do \
		folder=$$(mktemp -d); cp LICENSE README.md "$$folder"; \
		GOOS=$${platform%/*} GOARCH=$${platform#*/} go build -o "$$folder" \
			-ldflags='-s -w -X github.com/clusterfn/clusterfn/cli.version=$(VERSION)' ./cmd/clusterfn; \
		for link in $(LINKS); do ln -s clusterfn "$$folder/$$link"; done; \
		tar -czf "$(DIST)/clusterfn-$(VERSION)-$${platform/\//-}.tar.gz" -C "$$folder" clusterfn $(LINKS) LICENSE README.md; \
		rm -r "$$folder"; \
	done
	cd $(DIST) && shasum -a 256 clusterfn-$(VERSION)-*.tar.gz >checksums.txt

release: dist images $(TOOLS)/bin/helm ## Make the archives of VERSION, such as v1.2.3, and push all its images and its chart to REGISTRY
	helm package $(DIST)/deploy/chart --version $(VERSION:v%=%) --app-version $(VERSION) --destination $(DIST)
	helm push $(DIST)/clusterfn-$(VERSION:v%=%).tgz oci://$(REGISTRY)/charts $(HELM_PUSH_FLAGS)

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

$(TOOLS)/bin/actionlint:
	$(call install,actionlint,1.7.12,github.com/rhysd/actionlint/cmd/actionlint)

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
