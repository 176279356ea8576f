version: "2"

formatters:
  enable: [gofmt]

linters:
  default: standard
  enable: [bodyclose, depguard, errorlint, forbidigo, gocognit, lll, misspell, nolintlint, revive, unconvert, unparam, usestdlibvars]
  exclusions:
    presets: [std-error-handling]
    rules:
      # Only the pure packages are kept from the wall clock and global randomness.
      - linters: [forbidigo]
        path-except: internal/(engine|rulesets|rules|formula|dice|gametime|exact)/
      - linters: [forbidigo, depguard]
        path: _test\.go
  settings:
    gocognit:
      min-complexity: 30
    lll:
      line-length: 140
      tab-width: 4
    forbidigo:
      analyze-types: true
      forbid:
        - pattern: ^time\.(Now|Since|Until|Sleep|After|Tick)$
          msg: the engine has no wall clock
        - pattern: ^rand\.(N|Int.*|Uint.*|Float.*|Perm|Shuffle)$
          msg: rolls derive from the campaign's seed
    revive:
      rules:
        - name: context-as-argument
          arguments: [{allowTypesBefore: "*testing.T,*testing.B,testing.TB"}]
        - name: error-return
        - name: indent-error-flow
        - name: package-comments
        - name: redefines-builtin-id
        - name: unreachable-code
        - name: unused-parameter
    depguard:
      rules:
        pure:
          list-mode: lax
          files:
            - "**/internal/game/engine/*"
            - "**/internal/rules/builtin/*"
            - "**/internal/rules/ruleset/*"
            - "**/internal/rules/formula/*"
            - "**/internal/base/dice/*"
            - "**/internal/base/gametime/*"
            - "**/internal/base/exact/*"
          allow:
            - github.com/recoup-rpg/recoup/internal/base/dice
            - github.com/recoup-rpg/recoup/internal/base/exact
            - github.com/recoup-rpg/recoup/internal/rules/formula
            - github.com/recoup-rpg/recoup/internal/base/gametime
            - github.com/recoup-rpg/recoup/internal/base/limits
            - github.com/recoup-rpg/recoup/internal/base/phrase
            - github.com/recoup-rpg/recoup/internal/base/usererror
            - github.com/recoup-rpg/recoup/internal/rules/ruleset$
          deny:
            - {pkg: github.com/recoup-rpg/recoup, desc: imports point down}
            - {pkg: os, desc: no I/O from the engine down}
            - {pkg: io, desc: no I/O from the engine down}
            - {pkg: net, desc: no I/O from the engine down}
            - {pkg: database, desc: no I/O from the engine down}
            - {pkg: log, desc: no I/O from the engine down}
            - {pkg: crypto/rand, desc: rolls derive from the campaign's seed}
        beneath-campaign:
          list-mode: lax
          files:
            - "**/internal/app/command/*"
            - "**/internal/game/forecast/*"
            - "**/internal/present/ruletext/*"
            - "**/internal/present/view/*"
            - "**/internal/present/terminal/*"
            - "**/internal/storage/spreadsheet/*"
            - "**/internal/storage/sqlite/*"
          deny:
            - {pkg: github.com/recoup-rpg/recoup/internal/app/campaign, desc: imports point down}
        store-is-private:
          list-mode: lax
          files: ["$all", "!**/internal/app/campaign/*"]
          deny:
            - {pkg: github.com/recoup-rpg/recoup/internal/storage/sqlite, desc: a campaign changes only through package campaign}
