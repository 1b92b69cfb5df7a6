---
name: orders
jar: examples.jar
parallel: true
files:
  prices.csv: |
    tea,3
    milk,2
tests:
  - name: the mapper prices from its side file, and sets the rest aside
    steps:
      - driver:
          mapper: examples.Orders.Price
          input: ["tea,4", "jam,1"]
          output: [[tea, 12]]
          outputs:
            unpriced: [[jam, 1]]

  - name: the job writes both outputs in the local runner
    tags: [local]
    steps:
      - job: &job
          class: examples.Orders
          runner: local
          input: "tea,4\njam,1\n"
          args: -files prices.csv $INPUT $OUTPUT
          outputs:
            part: [[tea, 12]]
            unpriced: [[jam, 1]]

  - name: the job writes both outputs on YARN
    tags: [yarn]
    steps:
      - job: {<<: *job, runner: yarn}
