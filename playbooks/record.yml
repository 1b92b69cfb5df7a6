---
- name: Record a good cluster's output as suites' expected files
  hosts: "{{ lookup('clustersmoke.hadoop.play_hosts') }}"
  gather_facts: false
  strategy: ansible.builtin.linear
  tasks:
    - name: Run the role
      ansible.builtin.import_role:
        name: clustersmoke.hadoop.smoke
        rolespec_validate: false
      vars:
        __smoke_mode: record
