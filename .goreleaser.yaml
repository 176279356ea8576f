version: 2
project_name: recoup

before:
  hooks:
    - bash -c "scripts/third-party-licences.sh > THIRD-PARTY-LICENSES.txt"

builds:
  - main: ./cmd/recoup
    env: [CGO_ENABLED=0]
    goos: [linux, darwin, windows]
    goarch: [amd64, arm64]
    flags: [-trimpath, -buildvcs=true]
    # The version comes from the git tag, through the toolchain's build information.
    ldflags: [-s -w]
    mod_timestamp: "{{ .CommitTimestamp }}"

archives:
  - formats: [tar.gz]
    format_overrides:
      - goos: windows
        formats: [zip]
    files:
      - README.md
      - CHANGELOG.md
      - LICENSE
      - NOTICE.md
      - THIRD-PARTY-LICENSES.txt
      - docs
      - examples

changelog:
  disable: true

# Someone tries the archives before they are published.
release:
  draft: true
