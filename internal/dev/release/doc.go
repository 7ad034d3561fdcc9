// Package release has only tests: of what people get from outside the checkout. Those that
// cross-compile are behind the build tag release, which make test-release sets.
package release
