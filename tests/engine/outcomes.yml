---
# Each name starts with the status that the test must get. Text after `:` must be in its message.
name: outcomes
parallel: true
tests:
  - name: passed with a reference command on new data
    setup: ["shuf -i 1-50 > numbers"]
    steps:
      - run: sort -n numbers
        expect: [exact: {command: seq 50}]
  - name: passed with text as typed
    steps:
      - run: a=(x y); echo "3.10 0755 no {{ 1 + 1 }} ${#a[@]} é"
        expect: [substring: 3.10, substring: 0755, substring: no, substring: "{{ 1 + 1 }} 2 é"]
      - run: echo 3.1
        expect: [{substring: 3.10, negate: true}]
  - name: passed with bytes that are not UTF-8
    steps:
      - run: printf 'a\377b'
        expect: [exact: 'a\xffb']
  - name: passed with streams and exit codes
    steps:
      - run: echo out; echo err >&2; exit 3
        rc: [2, 3]
        expect: [exact: out, {exact: err, stream: stderr}, {exact: "out\nerr", stream: both}]
      - {run: exit 9, rc: any}
  - name: passed with no input, in a private folder
    files: {sub/given.txt: hello}
    steps:
      - run: cat; cat sub/given.txt; test "$PWD" = "$SMOKE_LOCAL_DIR"; stat -c %a ../..
        expect: [exact: hello700]
  - name: passed although a child holds the pipe
    timeout: 20
    steps:
      - run: sleep 600 & echo $! > "$MARKS/child"; setsid sleep 600 & echo $! > "$MARKS/detached"; echo done
        expect: [exact: done]
  - name: "passed by a step's retry: a step needed 3 tries"
    steps:
      - {run: 'echo >> tries; test $(wc -l < tries) = 3', retries: 5, delay: 0.1}
  - name: "passed by a test's retry: the test needed 2 attempts"
    retries: 3
    delay: 0.1
    steps:
      - run: mkdir fresh && echo >> "$MARKS/attempts" && wc -l < "$MARKS/attempts"
        expect: [number: 2]
  - name: passed with an empty reference that is allowed
    steps:
      - run: "true"
        expect: [{exact: {command: "true"}, allow_empty: true}]
  - name: passed with a comparator of another collection
    steps:
      - run: echo tea
        expect: [site.checks.reversed: aet]
  - name: "failed by that comparator: expected 'tea'"
    steps:
      - run: echo tea
        expect: [site.checks.reversed: tea]
  - name: "error from a comparator that gives no boolean: must return true or false"
    steps:
      - run: echo tea
        expect: [site.checks.verbose: tea]
  - name: "failed with a diff: -3"
    steps:
      - run: seq 5 | grep -v 3
        expect: [exact: {command: seq 5}]
  - name: "failed with different invalid bytes: expected"
    steps:
      - run: printf '\376'
        expect: [exact: {command: printf '\377'}]
  - name: "failed in a pipe: exited 1"
    steps: ["false | cat", touch "$MARKS/after the failure"]
    cleanup: [touch "$MARKS/cleanup after the failure"]
  - name: "failed on an early line: stopped at `cat nothing` and exited 1"
    steps: ["cat nothing\ntouch \"$MARKS/after the failure\""]
    cleanup: ["false\ntouch \"$MARKS/the cleanup's second line\""]
  - name: "failed with the right exit code too early: stopped at `cat nothing`, before its end"
    steps:
      - run: cat nothing; grep Exception log
        rc: 1
        expect: [{substring: Exception, negate: true}]
  - name: passed with an early reader, and with a script that opts out
    steps: [seq 99999 | head -1; echo more, set +e; false; true]
  - name: "error in an early line of the setup: stopped at `false`"
    setup: [false; true]
    steps: ["true"]
  - name: "error in an early line of a reference: stopped at `cat nothing > want`"
    steps: [{run: echo 0, expect: [exact: {command: cat nothing > want; wc -l < want}]}]
  - name: "error from a command that does not exist: bash cannot find the command 'no_such'"
    steps: [{run: no_such, rc: any, expect: [{substring: Exception, negate: true}]}]
  - name: "error from a reference that does not exist: bash cannot find the command 'no_such'"
    steps: [{run: echo a, expect: [exact: {command: "! no_such; echo a"}]}]
  - name: "error from a streaming command that does not exist: bash cannot find the command 'no_such'"
    steps: [driver: {mapper: {command: no_such; cat}, input: [a], output: [[a, ""]]}]
  - name: passed with missing commands that were foreseen
    steps:
      - {run: no_such, rc: 127}
      - no_such || true
      - driver: {mapper: {command: no_such}, input: [a], throws: exited 127}
  - name: "error from a reference without a token: cannot fail"
    steps: [{run: echo a, expect: [token: {command: "echo ,"}]}]
  - name: "error from a negated line that is two: cannot fail"
    steps: [{run: seq 2, expect: [{exact_line: {command: seq 2}, negate: true}]}]
  - name: "failed by hanging: timed out after 1 s"
    timeout: 1
    steps:
      - run: trap '' TERM; timeout 600 sleep 600 & echo $! > "$MARKS/hanging"; wait
        rc: any
        expect: [{substring: anything, negate: true}]
    cleanup: [touch "$MARKS/cleanup after the time-out"]
  - name: "failed by printing without end: timed out"
    timeout: 1
    steps: ["yes"]
  - name: "failed with retries cut by the deadline: exited 1"
    timeout: 2
    steps: [{run: "false", retries: 1000, delay: 0.7}]
  - name: "failed on a negated number that is none: expected one number"
    steps:
      - run: echo broken
        expect: [{number: 0, negate: true}]
  - name: "error from a negated reference that fails: exited 1"
    severity: warn
    steps:
      - run: echo tea
        expect: [{exact: {command: "echo milk; false"}, negate: true}]
  - name: "error from an empty reference: printed nothing"
    steps:
      - run: "true"
        expect: [exact: {command: "true"}]
  - name: "error from a reference that prints a bad pattern: bad pattern"
    steps:
      - run: echo tea
        expect: [{regexp: {command: "echo '('"}, negate: true}]
  - name: "error beyond the output limit: 16 MiB limit"
    steps:
      - run: echo tea; head -c 17000000 /dev/zero | tr '\0' x
        expect: [substring: tea]
  - name: "error in setup: no luck"
    setup: [echo no luck >&2; false]
    steps: ["true"]
  - name: "warned by its severity: expected at most 1"
    severity: warn
    steps:
      - run: echo 2
        expect: [number: {max: 1}]
  - name: "warned by its cleanup: cleanup `false` exited 1"
    steps: ["true"]
    cleanup: ["false"]
  - name: "skipped after a failure: blocked by"
    needs: ["failed in a pipe: exited 1"]
    steps: [touch "$MARKS/blocked"]
  - name: passed after a pass
    needs: [passed with text as typed]
    steps: ["true"]
