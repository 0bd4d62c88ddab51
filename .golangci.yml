version: "2"
linters:
  default: standard
  enable: [errorlint, unconvert]
  exclusions:
    presets: [std-error-handling]
formatters:
  enable: [gofmt]
