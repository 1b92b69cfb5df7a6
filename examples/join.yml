---
name: join
jar: examples.jar
parallel: true
tests:
  - name: a customer's deliveries are grouped with it
    steps:
      - driver:
          mapper: examples.Join.Tag
          group: examples.Join.SameCustomer
          reducer: examples.Join.Match
          input: ["d1,c2,flour", "c2,Hill Bakery", "d2,c9,milk", "d3,c2,yeast"]
          output: [[Hill Bakery, flour], [Hill Bakery, yeast], [unknown, milk]]

  - name: the job joins two files in the local runner
    tags: [local]
    steps:
      - job: &job
          class: examples.Join
          runner: local
          inputs:
            customers: {file: data/customers.csv}
            deliveries: {file: data/deliveries.csv}
          args: $customers $deliveries $OUTPUT
        expect: &joined
          - unordered_lines:
              command: >-
                awk -F, 'NR == FNR { name[$1] = $2; next } { print ($2 in name ? name[$2] : "unknown") "\t" $3 }'
                inputs/customers inputs/deliveries

  - name: the job joins two files on YARN
    tags: [yarn]
    steps:
      - job: {<<: *job, runner: yarn}
        expect: *joined
