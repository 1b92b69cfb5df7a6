---
# A starting point: copy this folder, and replace the names. Only one host with a Hadoop client is required.
all:
  vars:
    ansible_user: admin
    # Run the tests as an ordinary account, reached through sudo. Without it they run as ansible_user.
    smoke_user: smoketest
    # With Kerberos. Without these, the account needs a ticket of its own.
    # smoke_principal: smoketest@EXAMPLE.COM
    # smoke_keytab: /home/smoketest/smoketest.keytab
    # smoke_queue: maintenance
    # Only when discovery needs help:
    # smoke_environment:
    #   HADOOP_HOME: /opt/hadoop-3.4.2
    # If your inventory already has such groups, name them instead:
    # smoke_workers_group: datanodes

# The first of these that works runs the tests. One that is down is a failure.
hadoop_clients:
  hosts:
    edge1.example.com:
    edge2.example.com:

hadoop_masters:
  hosts:
    master1.example.com:

# Each of these is expected to run a DataNode and a NodeManager.
hadoop_workers:
  hosts:
    worker[01:12].example.com:
