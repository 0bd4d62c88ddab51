version: "2"
linters:
  default: standard
  enable: [errorlint, lll, unconvert]
  settings:
    lll:
      line-length: 140
      tab-width: 4
  exclusions:
    presets: [std-error-handling]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
formatters:
  enable: [gofmt]
