version: "2"
run:
  build-tags: [release, cluster]
  allow-serial-runners: true
linters:
  default: standard
  enable:
  - bodyclose
  - copyloopvar
  - errname
  - errorlint
  - exhaustive
  - gocognit
  - gocritic
  - gosec
  - intrange
  - misspell
  - nilerr
  - noctx
  - nolintlint
  - predeclared
  - revive
  - unconvert
  - unparam
  - usestdlibvars
  - usetesting
  settings:
    exhaustive:
      default-signifies-exhaustive: true
    gocognit:
      min-complexity: 30
    gosec:
      # A command line opens the files and runs the programs that its user names.
      excludes: [G204, G304, G703, G704]
    nolintlint:
      require-explanation: true
      require-specific: true
  exclusions:
    presets: [std-error-handling]
formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [github.com/clusterfn/clusterfn]
