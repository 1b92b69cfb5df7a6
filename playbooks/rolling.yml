---
- name: Upgrade the workers one by one, and stop at the first that is not proved
  hosts: hadoop_workers
  serial: 1
  any_errors_fatal: true
  gather_facts: false
  tasks:
    - name: Upgrade and restart this worker, with your own tasks
      ansible.builtin.include_tasks: "{{ upgrade_tasks }}"

    - name: Prove it
      ansible.builtin.import_role:
        name: clustersmoke.hadoop.smoke
        rolespec_validate: false
      vars:
        smoke_nodes: "{{ ansible_play_batch }}"
        smoke_wait: 300
