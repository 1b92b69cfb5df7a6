---
smoke_suites: [default]
smoke_tags: []
smoke_skip_tags: []
smoke_environment: {}
smoke_user: ""
smoke_queue: ""
smoke_hdfs_dir: /tmp
smoke_timeout: 300
smoke_parallel: 0
smoke_seed: ""
smoke_report_dir: ./smoke-reports
smoke_clients_group: hadoop_clients
smoke_masters_group: hadoop_masters
smoke_workers_group: hadoop_workers
