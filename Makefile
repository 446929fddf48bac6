# The commands of the project. The work is done by the scripts in k8s/scripts.

SCRIPTS := k8s/scripts

.PHONY: help run shell down test lint format dist combine push deploy undeploy hand-back e2e bench dev cli release clean
.NOTPARALLEL:

help: ## List these commands
	@awk -F':.*## ' '/^[a-z0-9-]+:.*## / {printf "make %-9s %s\n", $$1, $$2}' Makefile

run: ## Start an embedded cluster, deploy olm4j and install the sample operator
	@$(SCRIPTS)/run

shell: ## Open a shell whose kubectl talks to the embedded cluster, and has the plugin
	@PATH="$(CURDIR)/target/dist/bin:$$PATH" k8s/testcluster/testcluster exec "$${SHELL:-bash}"

down: ## Stop the embedded cluster
	@k8s/testcluster/testcluster down

test: ## Lint and run all tests but the long ones, on the JVM
	@$(SCRIPTS)/test

lint: ## Run the formatter's check, Checkstyle, Error Prone and NullAway
	@$(SCRIPTS)/mvn -q -Plint clean test-compile

format: ## Format the Java sources
	@$(SCRIPTS)/mvn -q spotless:apply

dist: ## Build executables, images, manifests and the chart into dist/; MODE=jvm builds them from jars
	@$(SCRIPTS)/dist

combine: ## Add the images in WITH=another/dist, of another architecture, to those in dist/
	@$(SCRIPTS)/assemble $(WITH)

push: ## Push the images in dist/ to REGISTRY=host[:port], for the chart or an overlay
	@test -x dist/push || { echo "There is nothing to push: run 'make dist' first." >&2; exit 1; }
	@dist/push

deploy: ## Push dist/ to REGISTRY=host[:port] and apply it; also INSECURE=1, WAIT=0
	@test -x dist/deploy || { echo "There is nothing to deploy: run 'make dist' first." >&2; exit 1; }
	@dist/deploy

undeploy: ## Remove olm4j from the cluster, and leave its operators running
	@test -x dist/undeploy || { echo "The list of what to remove is in dist/: run 'make dist' first." >&2; exit 1; }
	@dist/undeploy

hand-back: ## Remove olm4j, and prepare the cluster for the original OLM
	@test -x dist/hand-back || { echo "The list of what to remove is in dist/: run 'make dist' first." >&2; exit 1; }
	@dist/hand-back

e2e: ## Run all end-to-end tests against dist/; TEST=Name picks some
	@$(SCRIPTS)/e2e

bench: ## Measure dist/ beside the original OLM's programs in REFERENCE=folder
	@$(SCRIPTS)/bench

dev: ## Run SERVICE=name with live reload against the embedded cluster
	@$(SCRIPTS)/dev

cli: ## Pack the command lines for this machine into dist/release
	@$(SCRIPTS)/cli

release: ## Push and sign the images and the chart at REGISTRY, and fill dist/release
	@$(SCRIPTS)/release

clean: ## Delete everything that was built
	rm -rf dist target */target
