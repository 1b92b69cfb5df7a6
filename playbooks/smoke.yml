---
- name: Smoke-test the cluster
  hosts: "{{ lookup('clustersmoke.hadoop.play_hosts') }}"
  gather_facts: false
  strategy: ansible.builtin.linear
  tasks:
    - name: Run the role
      ansible.builtin.import_role:
        name: clustersmoke.hadoop.smoke
        # The role checks its variables itself, after it has replaced the last run's reports.
        rolespec_validate: false
