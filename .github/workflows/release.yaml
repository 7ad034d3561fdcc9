# Publishes the images, the chart and the archives for a tag such as v1.2.3. It has never run.
name: Release

on:
  push:
    tags: ['v[0-9]+.[0-9]+.[0-9]+']

permissions:
  contents: read

concurrency: release

jobs:
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 90
    steps:
    - uses: actions/checkout@v5
      with:
        fetch-depth: 0 # The upgrade tests build earlier releases.
        persist-credentials: false
    - uses: actions/setup-go@v6
      with:
        go-version: stable
    - run: .ci/run

  publish:
    needs: check
    runs-on: ubuntu-latest
    timeout-minutes: 60
    permissions:
      contents: write
      packages: write
    env:
      VERSION: ${{ github.ref_name }}
    steps:
    - uses: actions/checkout@v5
      with:
        persist-credentials: false
    - uses: actions/setup-go@v6
      with:
        go-version: stable
        cache: false
    - uses: docker/login-action@v3 # ko and Helm both read Docker's credentials.
      with:
        registry: ghcr.io
        username: ${{ github.actor }}
        password: ${{ github.token }}
    # The name of a repository in a registry is in lower case.
    - run: make release REGISTRY="ghcr.io/${GITHUB_REPOSITORY,,}"
    - run: gh release create "$VERSION" --verify-tag --notes-file CHANGELOG.md dist/*.tar.gz dist/*.tgz dist/checksums.txt dist/images.txt
      env:
        GH_TOKEN: ${{ github.token }}
