---
name: sales
jar: examples.jar
parallel: true
tests:
  - name: quantities are added for each country, without the header
    steps:
      - driver:
          mapper: examples.Sales.ByCountry
          reducer: examples.Sales.Total
          input: |
            date,product,quantity,country
            2026-03-02,kettle,2,Portugal
            2026-03-04,kettle,1,Kenya
            2026-03-03,cup,12,Portugal
          output: [[Portugal, 14], [Kenya, 1]]
          any_order: true
        expect:
          - {counter: Sales.headers, number: 1}

  - name: the job reads a file in the local runner
    tags: [local]
    steps:
      - job: &job
          class: examples.Sales
          runner: local
          input: {file: data/sales.csv}
        expect: &totals
          - key_values: |
              Kenya 4
              New Zealand 7
              Portugal 14
          - {counter: Sales.headers, number: 1}

  - name: the job reads a file on YARN
    tags: [yarn]
    steps:
      - job: {<<: *job, runner: yarn}
        expect: *totals
