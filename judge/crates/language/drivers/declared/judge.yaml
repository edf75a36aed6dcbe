# The languages that are built in as declarations. docs/languages.md describes the keys.
# Each site's own flags are in src/sites.rs.
languages:
  c:
    name: C
    extensions: [c]
    build: "gcc -O2 -iquote {folder} {source} -o {program} -MD -MF {depfile} {flags} -pthread -lm"
    run: "{program}"
    debug: "-O0 -g -fsanitize=address,undefined -fno-sanitize-recover=all"
  go:
    name: Go
    extensions: [go]
    build: "GOCACHE={cache} GOTOOLCHAIN=local GO111MODULE=off CGO_ENABLED=0 go build {flags} -o {program} {source}"
    run: "{program}"
    debug: "'-gcflags=-N -l'"
    crash: '^((?:panic|fatal error): .*)'
  kotlin:
    name: Kotlin
    extensions: [kt]
    build: "JAVA_OPTS='-Xmx1g -XX:+UseSerialGC -XX:TieredStopAtLevel=1 -XX:-UsePerfData -Djava.io.tmpdir=.' kotlinc {flags} {source} -nowarn -include-runtime -d {program}.jar"
    run: "java -jar {program}.jar"
  javascript:
    name: JavaScript
    extensions: [js, mjs, cjs]
    build: "node --check {source}"
    run: "OPENSSL_CONF=/dev/null UV_USE_IO_URING=0 node --max-old-space-size={memory} {flags} {source}"
    crash: '^(\w*(?:Error|Exception)\b.*)\n[\s\S]*^Node\.js v|^Node\.js v\d'
