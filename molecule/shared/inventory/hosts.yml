---
hadoop_clients:
  hosts:
    master:
hadoop_masters:
  hosts:
    master: {hadoop_address: 10.89.77.10}
hadoop_workers:
  hosts:
    worker1: {hadoop_address: 10.89.77.11, hadoop_rack: /rack1}
    worker2: {hadoop_address: 10.89.77.12, hadoop_rack: /rack1}
    worker3: {hadoop_address: 10.89.77.13, hadoop_rack: /rack2}
