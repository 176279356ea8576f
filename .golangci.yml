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
        path-except: internal/(base|rules|game)/
        text: wall clock|campaign's seed
      - linters: [forbidigo]
        path-except: internal/ui/pages/
        text: pages draw views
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
        # The state can be reached without importing the engine.
        - pattern: ^(campaign\.(Reading|Campaign)|pages\.Moment)\.State(WithBestiary)?$
          msg: pages draw views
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
        # Each layer imports only those before it: base, rules, game, present, storage, app, ui.
        base:
          list-mode: lax
          files: ["**/internal/base/**"]
          deny:
            - {pkg: github.com/recoup-rpg/recoup/internal/rules, desc: imports point down}
            - {pkg: github.com/recoup-rpg/recoup/internal/game, desc: imports point down}
            - {pkg: github.com/recoup-rpg/recoup/internal/present, desc: imports point down}
            - {pkg: github.com/recoup-rpg/recoup/internal/storage, desc: imports point down}
            - {pkg: github.com/recoup-rpg/recoup/internal/app, desc: imports point down}
            - {pkg: github.com/recoup-rpg/recoup/internal/ui, desc: imports point down}
            - {pkg: github.com/recoup-rpg/recoup/internal/testkit, desc: imports point down}
        rules:
          list-mode: lax
          files: ["**/internal/rules/**"]
          deny:
            - {pkg: github.com/recoup-rpg/recoup/internal/game, desc: imports point down}
            - {pkg: github.com/recoup-rpg/recoup/internal/present, desc: imports point down}
            - {pkg: github.com/recoup-rpg/recoup/internal/storage, desc: imports point down}
            - {pkg: github.com/recoup-rpg/recoup/internal/app, desc: imports point down}
            - {pkg: github.com/recoup-rpg/recoup/internal/ui, desc: imports point down}
            - {pkg: github.com/recoup-rpg/recoup/internal/testkit, desc: imports point down}
        game:
          list-mode: lax
          files: ["**/internal/game/**"]
          deny:
            - {pkg: github.com/recoup-rpg/recoup/internal/present, desc: imports point down}
            - {pkg: github.com/recoup-rpg/recoup/internal/storage, desc: imports point down}
            - {pkg: github.com/recoup-rpg/recoup/internal/app, desc: imports point down}
            - {pkg: github.com/recoup-rpg/recoup/internal/ui, desc: imports point down}
            - {pkg: github.com/recoup-rpg/recoup/internal/testkit, desc: imports point down}
        present:
          list-mode: lax
          files: ["**/internal/present/**"]
          deny:
            - {pkg: github.com/recoup-rpg/recoup/internal/storage, desc: imports point down}
            - {pkg: github.com/recoup-rpg/recoup/internal/app, desc: imports point down}
            - {pkg: github.com/recoup-rpg/recoup/internal/ui, desc: imports point down}
            - {pkg: github.com/recoup-rpg/recoup/internal/testkit, desc: imports point down}
        storage:
          list-mode: lax
          files: ["**/internal/storage/**"]
          deny:
            - {pkg: github.com/recoup-rpg/recoup/internal/app, desc: imports point down}
            - {pkg: github.com/recoup-rpg/recoup/internal/ui, desc: imports point down}
            - {pkg: github.com/recoup-rpg/recoup/internal/testkit, desc: imports point down}
        app:
          list-mode: lax
          files: ["**/internal/app/**"]
          deny:
            - {pkg: github.com/recoup-rpg/recoup/internal/ui, desc: imports point down}
            - {pkg: github.com/recoup-rpg/recoup/internal/testkit, desc: imports point down}
        ui:
          list-mode: lax
          files: ["**/internal/ui/**"]
          deny:
            - {pkg: github.com/recoup-rpg/recoup/internal/testkit, desc: imports point down}
        no-input-or-output:
          list-mode: lax
          files: ["**/internal/base/**", "**/internal/rules/**", "**/internal/game/**"]
          deny:
            - {pkg: os, desc: no I/O from the game down}
            - {pkg: io, desc: no I/O from the game down}
            - {pkg: net, desc: no I/O from the game down}
            - {pkg: database, desc: no I/O from the game down}
            - {pkg: log, desc: no I/O from the game down}
            - {pkg: crypto/rand, desc: rolls derive from the campaign's seed}
        pages-see-only-views:
          list-mode: lax
          files: ["**/internal/ui/pages/**"]
          deny:
            - {pkg: github.com/recoup-rpg/recoup/internal/game/engine, desc: pages draw views}
            - {pkg: github.com/recoup-rpg/recoup/internal/present/terminal, desc: pages do not borrow the terminal's sentences}
        one-way-to-the-file:
          list-mode: lax
          files: ["$all", "!**/internal/app/campaign/*"]
          deny:
            - {pkg: github.com/recoup-rpg/recoup/internal/storage/sqlite, desc: a campaign changes only through package campaign}
