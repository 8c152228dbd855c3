version: "2"
run:
  allow-parallel-runners: true
linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - depguard
    - errorlint
    - forbidigo
    - gochecknoglobals
    - gochecknoinits
    - gocognit
    - gocritic
    - intrange
    - nolintlint
    - revive
    - testifylint
    - unconvert
    - unparam
    - usestdlibvars
    - wastedassign
  settings:
    gocognit:
      min-complexity: 25
    nolintlint:
      require-explanation: true
      require-specific: true
    depguard:
      rules:
        simulation:
          files:
            - "**/components/*.go"
            - "**/systems/*.go"
            - "**/world/*.go"
            - "**/world/replica/*.go"
            - "**/internal/*/*.go"
            - "!**/internal/{contract,textfile}/**"
            - "!**/{cluster,cmd/sim,replay,replay/soak,world/level}/internal/**"
            - "!$test"
          deny:
            - {pkg: os, desc: the simulation does no I/O}
            - {pkg: net, desc: the simulation does no I/O}
            - {pkg: math/rand, desc: the simulation is deterministic}
            - {pkg: crypto/rand, desc: the simulation is deterministic}
    forbidigo:
      analyze-types: true
      forbid:
        - pattern: ^resolv\.(New\w*|LineTest|Space|ConvexPolygon|Circle|ShapeBase|IShape|Cell\w*)(\.\w+)?$
          msg: resolv's shapes and spaces use package globals and miss overlaps; use Vector and Projection
        - pattern: ^resolv\.Vector\.(Rotate|Unit|Magnitude|Distance|Angle\w*|Lerp|Slerp|Reflect|Clamp\w*|\w+Magnitude)$
          msg: gives different bits on different CPUs
        - pattern: ^math\.(A?(Sin|Cos|Tan|sin|cos|tan)h?|Sincos|Atan2|Hypot|FMA|Exp\w*|Log\w*|Pow)$
          msg: gives different bits on different CPUs
        - pattern: ^time\.(Now|Since|Until|Sleep|After\w*|Tick|NewTicker|NewTimer)$
          msg: the simulation has no wall clock
  exclusions:
    presets: [std-error-handling]
    rules:
      # The bans guard the simulation. Tests compare it with what is banned, and the tools keep time.
      - path: (_test\.go|^bench/|^cluster/|^cmd/|^examples/)
        linters: [forbidigo, gochecknoglobals]
formatters:
  enable: [gofmt, goimports]
