---
- name: Remove the baseline's canaries, and set its file aside
  hosts: "{{ lookup('clustersmoke.hadoop.play_hosts') }}"
  gather_facts: false
  strategy: ansible.builtin.linear
  tasks:
    - name: Run the role
      ansible.builtin.import_role:
        name: clustersmoke.hadoop.smoke
        rolespec_validate: false
      vars:
        __smoke_mode: forget_baseline
