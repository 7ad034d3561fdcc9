// Package release has only tests. They check what users get: the packages that each binary links,
// the example as a separate module, and go install, the archives and the images. Tests of the last
// three are slow, and are behind the build tag release, which make test-release sets.
package release
