version: "2"
linters:
  default: standard
  enable: [errorlint, misspell, nilerr, nolintlint, revive, unconvert, unparam]
  settings:
    revive:
      enable-default-rules: true
      rules:
        - { name: empty-block, disabled: true } # some loops do their work in the condition
    misspell:
      locale: UK
      mode: restricted
  exclusions:
    presets: [std-error-handling]
