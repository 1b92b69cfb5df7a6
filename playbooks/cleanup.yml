---
- name: Clean up after smoke runs whose host died
  hosts: all
  gather_facts: false
  tasks:
    - name: Clean up
      ansible.builtin.import_role:
        name: clustersmoke.hadoop.smoke
        tasks_from: cleanup.yml
