---
all:
  vars:
    hadoop_zookeeper: master:2181
    hadoop_kerberos_realm: LAB.TEST
    hadoop_keystore_password: "{{ lookup('ansible.builtin.password', lab_folder ~ '/keystore-password chars=ascii_letters') }}"
    # So that a restarted JournalNode or standby catches up in seconds.
    hadoop_hdfs_site: {dfs.ha.log-roll.period: 10, dfs.ha.tail-edits.period: 5}
    smoke_principal: tester@LAB.TEST
    smoke_keytab: /home/tester/tester.keytab
hadoop_clients:
  hosts:
    master:
hadoop_masters:
  hosts:
    master: {hadoop_address: 10.89.77.10}
    master2: {hadoop_address: 10.89.77.20}
hadoop_workers:
  hosts:
    worker1: {hadoop_address: 10.89.77.11, hadoop_rack: /rack1}
    worker2: {hadoop_address: 10.89.77.12, hadoop_rack: /rack1}
    worker3: {hadoop_address: 10.89.77.13, hadoop_rack: /rack2}
