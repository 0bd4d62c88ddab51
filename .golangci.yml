version: "2"
linters:
  default: standard
  enable: [errorlint, misspell, unconvert, unparam]
  settings:
    misspell:
      ignore-rules: [behaviour]
  exclusions:
    presets: [std-error-handling]
formatters:
  enable: [gofmt]
